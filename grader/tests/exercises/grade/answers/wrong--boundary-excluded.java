import java.util.Scanner;

public class Marks {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter a score to get A, B, C, D or F: ");
        int s = in.nextInt();
        String g = s > 90 ? "A" : s > 80 ? "B" : s > 70 ? "C" : s > 60 ? "D" : "F";
        System.out.println("Grade: " + g);
    }
}
