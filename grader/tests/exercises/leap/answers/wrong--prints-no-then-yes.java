import java.util.Scanner;

public class Leap {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.println("Enter the year");
        int y = sc.nextInt();
        if (y % 4 != 0 || y % 100 == 0) {
            System.out.println("no");
        }
        if (y % 400 == 0 || (y % 4 == 0 && y % 100 != 0)) {
            System.out.println("yes");
        }
    }
}
