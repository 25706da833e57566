import org.junit.jupiter.api.*;

class LeapTest {
    @Test void four() { Assertions.assertTrue(Leap.is(new Year(proxy.Leap.FIRST))); }

    @Disabled("Remove to run (or not).")
    @Test void five() { Assertions.assertFalse(Leap.is(new Year(5))); }

    @Disabled
    @Test void six() { Assertions.assertFalse(Leap.is(new Year(6))); }

    @Test void onMars() { Assumptions.assumeTrue(false); }
}
