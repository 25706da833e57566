import java.util.Scanner;

public class PyramidBuilder {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.println("=======================");
        System.out.println(" Lab 3: pyramid builder");
        System.out.println("=======================");
        System.out.println();
        int height;
        do {
            System.out.print("Rows? ");
            height = keyboard.nextInt();
        } while (height < 1 || height > 8);
        for (int row = 1; row <= height; row++) {
            System.out.println(" ".repeat(height - row) + "#".repeat(row));
        }
    }
}
