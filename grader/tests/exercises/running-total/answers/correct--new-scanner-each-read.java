import java.util.Scanner;

public class RunningTotal {
    public static void main(String[] args) {
        int total = 0;
        while (true) {
            Scanner reader = new Scanner(System.in);
            System.out.println("Give a number:");
            int number = Integer.parseInt(reader.nextLine());
            if (number == 0) {
                break;
            }
            total += number;
            System.out.println("Total: " + total);
        }
    }
}
