/** JUnit 4 refuses a class that has no test left. */
public class OlderTest {
    @org.junit.Test public void catAlone() { new Cat(); }
}
