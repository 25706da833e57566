import static org.junit.Assert.*;

import java.util.List;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.*;

@RunWith(Suite.class)
@Suite.SuiteClasses({
    PTest.class, AllTests.Addresses.class, AllTests.Alike.class, AllTests.SetUp.class,
    AllTests.TearDown.class, AllTests.Off.class, AllTests.Old.class, AllTests.Inherits.class
})
public class AllTests {
    @RunWith(Parameterized.class)
    public static class Addresses {
        @Parameterized.Parameter(0) public Object label;
        @Parameterized.Parameter(1) public int n;

        @Parameterized.Parameters(name = "{0}") public static Object[][] all() {
            return new Object[][] {{new Object(), 2}, {new Object(), 3}, {Math.random(), 0}};
        }

        @Test public void byAddress() { assertEquals(n + n, P.twice(n)); }
    }

    @RunWith(Parameterized.class)
    public static class Alike {
        @Parameterized.Parameter public int n;
        @Parameterized.Parameters(name = "same") public static List<Integer> all() { return List.of(3, 2); }
        @Test public void alike() { assertEquals(n + n, P.twice(n)); }
    }

    public static class SetUp {
        @BeforeClass public static void check() { assertEquals(6, P.twice(3)); }
        @Test public void afterSetUp() {}
        @Test public void alsoAfterSetUp() {}
    }

    public static class TearDown {
        @Test public void beforeTearDown() {}
        @AfterClass public static void check() { assertEquals(6, P.twice(3)); }
    }

    @Ignore public static class Off {
        @Test public void off() { fail(); }
    }

    public static class Old extends junit.framework.TestCase {
        public void testOldPasses() { assertEquals(4, P.twice(2)); }
        public void testOldFails() { assertEquals(6, P.twice(3)); }
    }

    public abstract static class Contract {
        @Test public void passes() { assertEquals(0, P.twice(0)); }
    }

    public static class Inherits extends Contract {}
}
