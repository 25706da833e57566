import java.util.Scanner;

public class Grade {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Score: ");
        int score = in.nextInt();
        String letter;
        if (score >= 90) letter = "A";
        else if (score >= 80) letter = "B";
        else if (score >= 70) letter = "C";
        else if (score >= 60) letter = "D";
        else letter = "F";
        System.out.println("Grade: " + letter);
    }
}
