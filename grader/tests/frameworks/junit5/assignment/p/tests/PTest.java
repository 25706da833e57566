import static org.junit.jupiter.api.Assertions.*;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.*;
import java.util.List;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class PTest {
    @Test void passes() { assertEquals(4, P.twice(2)); }
    @Test @DisplayName("Twice three") void fails() { assertEquals(6, P.twice(3)); }
    @Disabled @Test void disabled() { fail(); }
    @Test void neverAssumed() { Assumptions.assumeTrue(false); }
    @Test void assumed() { Assumptions.assumeTrue(P.twice(3) == 6); }
    @Test void expects() { assertThrows(IllegalArgumentException.class, () -> P.half(3)); }
    @Test @Timeout(1) void isQuick() { assertEquals(200, P.twice(100)); }
    @Test void all() { assertAll(() -> assertEquals(4, P.twice(2)), () -> assertEquals(6, P.twice(3))); }
    @RepeatedTest(3) void repeated(RepetitionInfo it) { check(it.getCurrentRepetition()); }
    @ParameterizedTest @CsvSource({"2, 4", "3, 6"}) void table(int n, int twice) { assertEquals(twice, P.twice(n)); }
    @ParameterizedTest @MethodSource void byAddress(Object label, int n) { check(n); }
    @ParameterizedTest @MethodSource void failsToProvide(int n) {}

    static void check(int n) { assertEquals(n + n, P.twice(n)); }
    static List<Arguments> byAddress() { return List.of(Arguments.of(new Object(), 2), Arguments.of(Math.random(), 3)); }
    static List<Integer> failsToProvide() { check(3); return List.of(1, 2); }

    @TestFactory List<DynamicNode> made() {
        Stream<DynamicTest> inner = Stream.of(2, 3).map(n -> dynamicTest("" + new Object(), () -> check(n)));
        return List.of(dynamicTest("zero", () -> check(0)), dynamicContainer("more", inner));
    }

    @Test void keepsStdout() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true));
        P.greet();
        assertEquals("hello", printed.toString());
    }

    @Nested class Inner {
        @Test void passes() { check(3); }

        @Nested class Innermost {
            @Test void deep() { check(2); }
        }
    }

    @Nested @Disabled class Off {
        @Test void off() { fail(); }
    }

    static class SetUp {
        @BeforeAll static void before() { check(3); }
        @Test void afterSetUp() {}
        @Test void alsoAfterSetUp() {}
    }

    static class TearDown {
        @Test void beforeTearDown() {}
        @AfterAll static void after() { check(3); }
    }

    @TestMethodOrder(MethodOrderer.OrderAnnotation.class)
    static class Ordered {
        static int total;
        @Test @Order(2) void second() { assertEquals(4, total); }
        @Test @Order(1) void first() { total += P.twice(2); }
    }
}
