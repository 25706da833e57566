import java.util.ArrayList;

class List { int total() { return 0; } }
class Math {}
class String {}
class Object {}
enum Colour { RED }
class Point { int across, down; }
class Box { Point corner = new Point(); Colour colour = Colour.RED; java.util.Random dice = new java.util.Random(); }

public class P {
    static int total(ArrayList<Integer> all) { return all.get(0) + all.get(1); }
    static java.lang.String first(java.lang.String[] words) { return words[0]; }
    static Box moved(int x, int y) { Box box = new Box(); box.corner.across = x + 1; box.corner.down = y; return box; }
    static java.util.Queue<Integer> heap() { return new java.util.PriorityQueue<>(java.util.List.of(1, 2, 3)); }
    static long large() { new java.io.PrintWriter(System.out).close(); return 9007199254740993L; }
    public static void main(java.lang.String[] words) { System.out.print("done"); System.exit(0); }
}
