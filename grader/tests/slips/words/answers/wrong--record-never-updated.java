import java.util.Scanner;
import java.util.StringTokenizer;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int lineTotal = 0, wordTotal = 0, maxLength = 0;
        String maxWord = "-";
        boolean finished = false;
        while (!finished) {
            String text = in.nextLine();
            if ("END".equals(text)) {
                finished = true;
            } else {
                StringTokenizer st = new StringTokenizer(text);
                lineTotal++;
                wordTotal += st.countTokens();
                while (st.hasMoreTokens()) {
                    String token = st.nextToken();
                    if (token.length() > maxLength) {
                        maxWord = token;
                    }
                }
            }
        }
        System.out.printf("Lines: %d\nWords: %d\nLongest: %s\n", lineTotal, wordTotal, maxWord);
    }
}
