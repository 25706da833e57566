import java.util.Scanner;

public class Change {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Price: ");
        double price = Double.parseDouble(in.nextLine());
        System.out.print("Paid: ");
        double paid = Double.parseDouble(in.nextLine());
        long cents = Math.round((paid - price) * 100);
        System.out.printf("Change: $%d.%02d%n", cents / 100, cents % 100);
        String[] names = {"Quarters", "Dimes", "Nickels", "Pennies"};
        int[] worth = {25, 10, 5, 1};
        for (int i = 0; i < names.length; i++) {
            System.out.println(names[i] + ": " + cents / worth[i]);
            cents %= worth[i];
        }
    }
}
