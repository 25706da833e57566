import java.util.Scanner;

public class Calculator {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Welcome to my calculator");
        while (true) {
            System.out.println("""
                Choose an operation:
                  1 - Addition
                  2 - Subtraction
                  3 - Multiplication
                  4 - Division
                  5 - Quit""");
            int choice = in.nextInt();
            if (choice == 5) break;
            if (choice < 1 || choice > 4) {
                System.out.println("Invalid choice!");
                continue;
            }
            System.out.println("Enter the 1st number:");
            double a = in.nextDouble();
            System.out.println("Enter the 2nd number:");
            double b = in.nextDouble();
            if (choice == 4 && b == 0) {
                System.out.println("Answer: undefined");
                continue;
            }
            double r = switch (choice) {
                case 1 -> a + b;
                case 2 -> a - b;
                case 3 -> a * b;
                default -> a / b;
            };
            System.out.printf("Answer: %.2f%n", r);
        }
    }
}
