import java.util.Scanner;

public class Dog {
    private final String name;

    Dog(String name) { this.name = name; }
    String say() { return "woof"; }
    int legs() { return 4; }
    static String hear() { return new Scanner(System.in).next(); }

    @Override
    public boolean equals(Object other) {
        return other instanceof Dog && name.equals(((Dog) other).name);
    }
}
