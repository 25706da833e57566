import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner stdin = new Scanner(System.in);
        int lines = 0;
        int words = 0;
        String longest = "";
        while (stdin.hasNextLine()) {
            String line = stdin.nextLine();
            if (line.equals("END")) {
                break;
            }
            lines++;
            Scanner tokens = new Scanner(line);
            while (tokens.hasNext()) {
                String word = tokens.next();
                words++;
                if (word.length() > longest.length()) {
                    longest = word;
                }
            }
        }
        System.out.println("Lines: " + lines);
        System.out.println("Words: " + words);
        System.out.println("Longest: " + (words == 0 ? "-" : longest));
    }
}
