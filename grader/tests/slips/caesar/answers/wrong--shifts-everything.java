import java.util.*;

class Main
{
    public static void main(String[] args)
    {
        Scanner s = new Scanner(System.in);
        int offset = Integer.valueOf(s.nextLine());
        char[] letters = s.nextLine().toCharArray();
        int index = 0;
        while (index < letters.length)
        {
            if (letters[index] != ' ')
            {
                letters[index] += offset;
            }
            index++;
        }
        System.out.println(new String(letters));
    }
}
