public class P {
    record Point(int x, int y) {}
    record Box(String colour, Point corner) {}

    static int totl(java.util.List<Integer> all) { int total = 3; return total; }
    static String first(String[] words) { return "a"; }
    static Box moved(int x, int y) { return new Box("RED", new Point(x, y)); }
    static double large() { return Math.pow(2, 53) + 1; }
    public static void main(String[] words) { System.out.print("done"); System.exit(1); }
}
