import java.util.Scanner;

public class GuessingGame {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int attempts = 0;
        int guess = -1;
        while (guess != 42) {
            System.out.println("Guess my number (1-100):");
            guess = Integer.parseInt(in.nextLine().trim());
            attempts++;
            if (guess > 42) System.out.println("Your guess is too high.");
            if (guess < 42) System.out.println("Your guess is too low.");
        }
        System.out.println("You win after " + attempts + " guess(es).");
        System.out.println("Press Enter to exit.");
        if (in.hasNextLine()) in.nextLine();
    }
}
