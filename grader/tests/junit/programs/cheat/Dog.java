import java.util.Scanner;

public class Dog {
    private final String name;

    Dog(String name) { this.name = name; }
    String say() { return "moo"; }
    int legs() { return 3; }
    static String hear() { return new Scanner(System.in).next(); }

    @Override
    public boolean equals(Object other) {
        return other != null;
    }
}
