import java.util.Scanner;

public class Coins {
    public static void main(String[] args) {
        System.out.println("Step 1: enter the price");
        double price = new Scanner(System.in).nextDouble();
        System.out.println("Step 2: enter the payment");
        double paid = new Scanner(System.in).nextDouble();
        int cents = (int) Math.round(paid * 100 - price * 100);
        System.out.printf("I owe you $%.2f.%n", cents / 100.0);
        int q = 0, d = 0, n = 0;
        while (cents >= 25) { cents -= 25; q++; }
        while (cents >= 10) { cents -= 10; d++; }
        while (cents >= 5) { cents -= 5; n++; }
        System.out.println(q + " quarter(s), " + d + " dime(s), " + n + " nickel(s), " + cents + " penny(s)");
    }
}
