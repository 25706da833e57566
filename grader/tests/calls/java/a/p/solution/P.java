public class P {
    enum Colour { RED }
    static class Point {
        private final int x, y;
        Point(int x, int y) { this.x = x; this.y = y; }
        public String toString() { return "(" + x + ", " + y + ")"; }
    }
    static class Box { Colour colour = Colour.RED; Point corner; }

    static int total(java.util.List<Integer> all) { return all.stream().mapToInt(it -> it).sum(); }
    static String first(String[] words) { return words[0]; }
    static Box moved(int x, int y) { Box box = new Box(); box.corner = new Point(x + 1, y); return box; }
    static java.util.Queue<Integer> heap() { return new java.util.PriorityQueue<>(java.util.List.of(3, 1, 2)); }
    static long large() { return (1L << 53) + 1; }
    public static void main(String[] words) { System.out.print("done"); }
}
