import java.math.BigDecimal;
import java.util.Scanner;

public class CashRegister {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        System.out.println("Welcome to the cash register!");
        System.out.println("Enter the price, then the amount paid.");
        BigDecimal price = new BigDecimal(scan.next());
        BigDecimal paid = new BigDecimal(scan.next());
        BigDecimal change = paid.subtract(price).setScale(2);
        int c = change.movePointRight(2).intValue();
        System.out.println("Change due = $" + change);
        System.out.println("\tquarters = " + c / 25);
        c %= 25;
        System.out.println("\tdimes = " + c / 10);
        c %= 10;
        System.out.println("\tnickels = " + c / 5);
        System.out.println("\tpennies = " + c % 5);
        System.out.println("Have a nice day!");
    }
}
