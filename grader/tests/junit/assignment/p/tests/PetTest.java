import static org.junit.jupiter.api.Assertions.*;

import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A test whose name starts with `cat` uses that class, each in another way. */
@TestMethodOrder(MethodOrderer.MethodName.class)
class PetTest {
    private Dog dog;
    private Cat cat;
    private Object pet;
    private final Cat kitten = new Cat();

    static class Lion extends Cat {}

    @BeforeEach void prepare() {
        dog = new Dog("Rex");
        Cat made = new Cat();
        cat = made;
        pet = new Cat();
    }

    @AfterEach void forget() { cat = null; }

    Cat adopt() { return new Cat(); }
    String ask() { return adopt().say(); }
    static List<Cat> litter() { return List.of(new Cat(), new Cat()); }

    Object make(String kind) {
        if (kind.equals("cat")) {
            return new Cat();
        }
        return new Dog(kind);
    }

    String tell(String word) {
        System.setIn(new ByteArrayInputStream(word.getBytes()));
        return Dog.hear();
    }

    @Test void catInBody() { assertEquals("meow", new Cat().say()); } @Test void dogSays() { assertEquals("woof", dog.say()); }
    @Test void catInField() { assertEquals("meow", cat.say()); }
    @Test void catInInitializer() { assertEquals("meow", kitten.say()); }
    @Test void catInSetup() { assertNotNull(pet); }
    @Test void catInHelpersHelper() { assertEquals("meow", ask()); }
    @Test void catInBranch() { assertNotNull(make("cat")); }
    @Test void catInSubclass() { assertNotNull(new Lion()); }
    @Test void catThrows() { assertThrows(Cat.Hungry.class, () -> cat.starve()); }
    @ParameterizedTest @MethodSource("litter") void catInParameter(Cat each) { assertNotNull(each); }
    @Test void dogEquals() { assertEquals(dog, make("Rex")); }
    @Test void dogHears1() { assertEquals("sit", tell("sit")); }
    @Test void dogHears2() { assertEquals("stay", tell("stay")); }
    @Test void dogLegs() { assert dog.legs() == 4; }
    @Test void dogPaws() { assertNotNull(dog); }
    @Test void dogRuns() { assertNotNull(dog); }
    @Test void catIsExpectedToThrow() { assertThrows(AssertionError.class, () -> { ask(); fail(); }); }
}
