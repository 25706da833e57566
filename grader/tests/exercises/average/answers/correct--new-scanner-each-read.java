import java.util.Scanner;

public class Averager {
    static int ask(String prompt) {
        System.out.print(prompt);
        Scanner sc = new Scanner(System.in);
        return sc.nextInt();
    }

    public static void main(String[] args) {
        int n = ask("How many? ");
        double sum = 0;
        for (int i = 0; i < n; i++) {
            sum += ask("Next value: ");
        }
        System.out.printf("Your numbers average out to %.2f.%n", sum / n);
    }
}
