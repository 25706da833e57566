import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        int numLines = 0;
        int numWords = 0;
        String biggest = "";

        String sentence = scan.nextLine();
        while (sentence != "END") {
            numLines++;
            for (String w : sentence.split(" ")) {
                if (!w.isEmpty()) {
                    numWords++;
                }
                if (w.length() > biggest.length()) {
                    biggest = w;
                }
            }
            sentence = scan.nextLine();
        }
        if (numWords == 0) {
            biggest = "-";
        }
        System.out.println("Lines: " + numLines);
        System.out.println("Words: " + numWords);
        System.out.println("Longest: " + biggest);
    }
}
