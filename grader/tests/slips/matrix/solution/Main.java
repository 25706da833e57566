import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int rows = in.nextInt();
        int columns = in.nextInt();
        int[] columnSums = new int[columns];
        int total = 0;
        for (int r = 0; r < rows; r++) {
            int rowSum = 0;
            for (int c = 0; c < columns; c++) {
                int value = in.nextInt();
                rowSum += value;
                columnSums[c] += value;
            }
            System.out.println("Row " + (r + 1) + ": " + rowSum);
            total += rowSum;
        }
        for (int c = 0; c < columns; c++) {
            System.out.println("Column " + (c + 1) + ": " + columnSums[c]);
        }
        System.out.println("Total: " + total);
    }
}
