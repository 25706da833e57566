import java.util.Scanner;

public class Calc {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while (true) {
            System.out.print("1:+ 2:- 3:* 4:/ 5:Quit > ");
            int c = in.nextInt();
            if (c == 5) return;
            if (c < 1 || c > 4) {
                System.out.println("Option is invalid");
                continue;
            }
            System.out.print("A: ");
            double a = in.nextDouble();
            System.out.print("B: ");
            double b = in.nextDouble();
            try {
                double r = c == 1 ? a + b : c == 2 ? a - b : c == 3 ? a * b : a / b;
                System.out.printf("Result: %.2f%n", r);
            } catch (ArithmeticException e) {
                System.out.println("Result: undefined");
            }
        }
    }
}
