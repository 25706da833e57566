import java.util.Scanner;

public class Game {
    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        System.out.print("First guess: ");
        int guess = s.nextInt();
        int count = 1;
        while (guess != 42) {
            System.out.print("Next guess: ");
            guess = s.nextInt();
            count++;
            if (guess > 42) System.out.println("Too high");
            else if (guess < 42) System.out.println("Too low");
        }
        System.out.println("Got it. Guesses: " + count);
    }
}
