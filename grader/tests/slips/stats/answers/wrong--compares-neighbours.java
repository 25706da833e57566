import java.util.*;

class Main
{
    static int lowest(int[] arr)
    {
        int result = arr[0];
        for (int k = 1; k < arr.length; k++)
            if (arr[k] < result)
                result = arr[k];
        return result;
    }

    static int highest(int[] arr)
    {
        int result = arr[0];
        for (int k = 1; k < arr.length; k++)
            if (arr[k] > arr[k - 1])
                result = arr[k];
        return result;
    }

    public static void main(String[] args)
    {
        Scanner reader = new Scanner(System.in);
        int[] arr = new int[reader.nextInt()];
        double added = 0.0;
        for (int k = 0; k < arr.length; k++)
        {
            arr[k] = reader.nextInt();
            added += arr[k];
        }
        System.out.println("Min: " + lowest(arr));
        System.out.println("Max: " + highest(arr));
        System.out.println(String.format("Mean: %.2f", added / arr.length));
    }
}
