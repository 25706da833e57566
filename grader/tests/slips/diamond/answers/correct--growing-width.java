import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        int n = scan.nextInt();
        String symbol = scan.next();
        int gap = n - 1;
        int width = 1;
        for (int row = 1; row < 2 * n; row++) {
            System.out.println(" ".repeat(gap) + symbol.repeat(width));
            if (row < n) {
                gap--;
                width += 2;
            } else {
                gap++;
                width -= 2;
            }
        }
    }
}
