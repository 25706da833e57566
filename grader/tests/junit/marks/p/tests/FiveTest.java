import java.util.List;
import org.junit.jupiter.api.*;

@TestMethodOrder(MethodOrderer.MethodName.class)
class FiveTest {
    @RepeatedTest(1) @Kinds.Text.GradedTest(max_score = 8, visibility = "after_published") void d() {}
    @Test @Kinds.Suppressing.GradedTest(max_score = 16) void e() {}

    @TestFactory @Kinds.Enumerated.GradedTest(points = 32, visibility = Kinds.Enumerated.Visibility.AFTER_DUE_DATE)
    List<DynamicTest> f() { return List.of(DynamicTest.dynamicTest("made", () -> {})); }
}
