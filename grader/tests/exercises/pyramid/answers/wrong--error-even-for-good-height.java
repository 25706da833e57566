import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int h;
        do {
            System.out.print("Type a height: ");
            h = in.nextInt();
            if (h >= 1 || h <= 8) {
                System.out.println("That height is not allowed.");
            }
        } while (h < 1 || h > 8);
        for (int i = 1; i <= h; i++) {
            System.out.println(" ".repeat(h - i) + "#".repeat(i));
        }
    }
}
