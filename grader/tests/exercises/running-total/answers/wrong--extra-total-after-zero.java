import java.util.Scanner;

public class Adder {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int sum = 0;
        int x;
        do {
            System.out.print("Add: ");
            x = in.nextInt();
            sum += x;
            System.out.println("Total: " + sum);
        } while (x != 0);
    }
}
