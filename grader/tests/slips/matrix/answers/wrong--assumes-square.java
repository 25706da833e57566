import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int numRows = input.nextInt();
        int numCols = input.nextInt();
        int[][] table = new int[numRows][numCols];
        int grandTotal = 0;

        for (int i = 0; i < table.length; i++) {
            int rowTotal = 0;
            for (int j = 0; j < table[i].length; j++) {
                table[i][j] = input.nextInt();
                rowTotal += table[i][j];
            }
            grandTotal += rowTotal;
            System.out.println("Row " + (i + 1) + ": " + rowTotal);
        }

        for (int j = 0; j < table.length; j++) {
            int colTotal = 0;
            for (int i = 0; i < table.length; i++) {
                colTotal += table[i][j];
            }
            System.out.println("Column " + (j + 1) + ": " + colTotal);
        }
        System.out.println("Total: " + grandTotal);
    }
}
