import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.StringTokenizer;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);
        out.print("Line: ");
        StringTokenizer words = new StringTokenizer(in.readLine());
        String longest = words.nextToken();
        while (words.hasMoreTokens()) {
            String next = words.nextToken();
            if (next.length() > longest.length()) longest = next;
        }
        out.println("longest=" + longest);
        out.close();
    }
}
