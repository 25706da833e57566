import org.junit.*;

public class OlderTest {
    @Test public void four() { Assert.assertEquals(6, P.twice(3)); }
    @Ignore @Test public void ignored() { Assert.fail(); }

    public static class Oldest extends junit.framework.TestCase {
        public void testThree() { assertEquals(4, P.twice(2)); }
    }
}
