import java.util.Scanner;

class Main {
    static void report(String label, int[] sums) {
        for (int i = 0; i < sums.length; i++) {
            System.out.println(label + " " + i + 1 + ": " + sums[i]);
        }
    }

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        int[] across = new int[scan.nextInt()];
        int[] down = new int[scan.nextInt()];
        int everything = 0;
        for (int a = 0; a < across.length; a++) {
            for (int d = 0; d < down.length; d++) {
                int cell = scan.nextInt();
                across[a] += cell;
                down[d] += cell;
                everything += cell;
            }
        }
        report("Row", across);
        report("Column", down);
        System.out.println("Total: " + everything);
    }
}
