import java.util.Scanner;

public class WordFinder {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println("Write some words:");
        String best = "";
        for (String word : in.nextLine().split(" ")) {
            if (word.length() > best.length()) best = word;
        }
        System.out.println();
        System.out.println("Here is the longest word in your line:");
        System.out.println("    " + best);
    }
}
