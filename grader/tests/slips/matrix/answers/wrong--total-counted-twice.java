import java.util.*;

class Main
{
    static int[][] box = new int[11][11];

    public static void main(String[] args)
    {
        Scanner s = new Scanner(System.in);
        int p = s.nextInt();
        int q = s.nextInt();
        for (int a = 1; a <= p; a++)
            for (int b = 1; b <= q; b++)
                box[a][b] = s.nextInt();

        int overall = 0;
        for (int a = 1; a <= p; a++)
        {
            int t = Arrays.stream(box[a]).sum();
            overall += t;
            System.out.println("Row " + a + ": " + t);
        }
        for (int b = 1; b <= q; b++)
        {
            int t = 0;
            for (int a = 1; a <= p; a++)
                t += box[a][b];
            overall += t;
            System.out.println("Column " + b + ": " + t);
        }
        System.out.println("Total: " + overall);
    }
}
