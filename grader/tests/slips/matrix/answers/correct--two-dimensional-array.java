import java.util.*;

class Main
{
    public static void main(String[] args)
    {
        Scanner kb = new Scanner(System.in);
        int h = kb.nextInt(), w = kb.nextInt();
        int[][] m = new int[h][w];
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++)
                m[y][x] = kb.nextInt();

        int all = 0;
        for (int y = 0; y < h; y++)
        {
            int s = 0;
            for (int v : m[y])
                s += v;
            System.out.printf("Row %d: %d%n", y + 1, s);
            all += s;
        }
        for (int x = 0; x < w; x++)
        {
            int s = 0;
            for (int y = 0; y < h; y++)
                s += m[y][x];
            System.out.printf("Column %d: %d%n", x + 1, s);
        }
        System.out.printf("Total: %d%n", all);
    }
}
