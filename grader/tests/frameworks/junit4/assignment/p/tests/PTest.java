import static org.junit.Assert.*;

import java.io.*;
import org.junit.*;

public class PTest {
    @Test public void passes() { assertEquals(4, P.twice(2)); }
    @Test public void fails() { assertEquals(6, P.twice(3)); }
    @Ignore @Test public void ignored() { fail(); }
    @Test public void neverAssumed() { Assume.assumeTrue(false); }
    @Test public void assumed() { Assume.assumeTrue(P.twice(3) == 6); }
    @Test(expected = IllegalArgumentException.class) public void expects() { P.half(3); }
    @Test(timeout = 1000) public void isQuick() { assertEquals(200, P.twice(100)); }

    @Test public void keepsStdout() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true));
        P.greet();
        assertEquals("hello", printed.toString());
    }
}
