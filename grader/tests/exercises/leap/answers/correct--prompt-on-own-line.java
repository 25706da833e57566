import java.time.Year;
import java.util.Scanner;

public class LeapYear {
    public static void main(String[] args) {
        try (Scanner input = new Scanner(System.in)) {
            System.out.println("Which year?");
            System.out.println(Year.isLeap(input.nextInt()) ? "yes" : "no");
        }
    }
}
