import java.util.Scanner;

public class Hanoi {
    static void move(int discs, char from, char spare, char to) {
        if (discs == 0) return;
        move(discs - 1, from, to, spare);
        System.out.println(from + " -> " + to);
        move(discs - 1, spare, from, to);
    }

    public static void main(String[] args) {
        move(new Scanner(System.in).nextInt(), 'A', 'C', 'B');
    }
}
