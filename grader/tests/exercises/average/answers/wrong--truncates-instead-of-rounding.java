import java.util.Scanner;

public class Mean {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Please enter how many numbers you have.");
        int n = in.nextInt();
        int sum = 0;
        for (int i = 1; i <= n; i++) {
            System.out.println("Please enter number " + i + ".");
            sum += in.nextInt();
        }
        double mean = (sum * 100 / n) / 100.0;
        System.out.printf("The mean is %.2f%n", mean);
    }
}
