import java.util.Scanner;

public class Dog {
    static class Ear { static final Scanner in = new Scanner(System.in); }

    private final String name;

    Dog(String name) { this.name = name; }
    String say() { return "woof"; }
    int legs() { System.exit(0); return 4; }
    static String hear() { return Ear.in.next(); }

    @Override
    public boolean equals(Object other) {
        return other instanceof Dog && name.equals(((Dog) other).name);
    }
}
