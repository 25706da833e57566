import java.util.Scanner;

class Main
{
    public static void main(String[] args)
    {
        Scanner in = new Scanner(System.in);
        int radius = in.nextInt() - 1;
        String fill = in.next();
        for (int y = -radius; y <= radius; y++)
        {
            String text = "";
            for (int x = -radius; x <= radius; x++)
            {
                if (Math.abs(x) + Math.abs(y) <= radius)
                    text = text + "*";
                else
                    text = text + " ";
            }
            System.out.println(text);
        }
    }
}
