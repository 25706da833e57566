import org.junit.*;

@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class FourTest {
    @Test @Kinds.Text.GradedTest(name = "The first") public void a() {}
    @Test @Kinds.Suppressing.GradedTest(max_score = 2, suppress_output = true) public void b() {}
    @Test @Kinds.Enumerated.GradedTest(points = 4) public void c() {}
}
