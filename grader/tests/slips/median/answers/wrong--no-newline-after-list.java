import java.util.Arrays;
import java.util.Scanner;

class Main
{
    public static double middleOf(int[] a)
    {
        if (a.length % 2 == 1)
        {
            return a[a.length / 2];
        }
        double left = a[a.length / 2 - 1];
        double right = a[a.length / 2];
        return (left + right) / 2;
    }

    public static void main(String[] args)
    {
        Scanner keys = new Scanner(System.in);
        int length = keys.nextInt();
        int[] a = new int[length];
        for (int j = 0; j < length; j++)
        {
            a[j] = keys.nextInt();
        }
        Arrays.sort(a);
        System.out.print("Sorted: ");
        for (int j = 0; j < length; j++)
        {
            System.out.print(a[j] + " ");
        }
        System.out.println("Median: " + middleOf(a));
    }
}
