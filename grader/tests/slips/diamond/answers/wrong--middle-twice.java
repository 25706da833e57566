import java.util.Scanner;

class Main {
    static void drawLine(int level, int size, char c) {
        for (int s = level; s < size; s++) {
            System.out.print(" ");
        }
        for (int t = 1; t <= 2 * level - 1; t++) {
            System.out.print(c);
        }
        System.out.println();
    }

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int size = keyboard.nextInt();
        char c = keyboard.next().charAt(0);
        for (int level = 1; level <= size; level++) {
            drawLine(level, size, c);
        }
        for (int level = size; level >= 1; level--) {
            drawLine(level, size, c);
        }
    }
}
