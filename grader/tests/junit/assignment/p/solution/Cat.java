public class Cat {
    public static class Hungry extends RuntimeException {}

    String say() { return "meow"; }
    void starve() { throw new Hungry(); }
}
