import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int rows = Integer.parseInt(sc.nextLine());
        String ch = sc.nextLine();
        int i, j;

        // top
        for (i = 1; i <= rows; i++) {
            for (j = 1; j <= rows - i; j++)
                System.out.print(" ");
            for (j = 1; j < i * 2; j++)
                System.out.print(ch);
            System.out.println("");
        }

        // bottom
        for (i = rows - 1; i > 0; i++) {
            for (j = 1; j <= rows - i; j++)
                System.out.print(" ");
            for (j = 1; j < i * 2; j++)
                System.out.print(ch);
            System.out.println("");
        }
    }
}
