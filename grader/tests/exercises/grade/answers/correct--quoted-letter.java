import java.util.Scanner;

public class LetterGrade {
    public static void main(String[] args) {
        System.out.println("Please type the exam score (0 to 100)");
        int score = new Scanner(System.in).nextInt();
        char letter = switch (score / 10) {
            case 10, 9 -> 'A';
            case 8 -> 'B';
            case 7 -> 'C';
            case 6 -> 'D';
            default -> 'F';
        };
        System.out.println();
        System.out.println("That score earns the grade '" + letter + "'");
    }
}
