import java.util.*;

class Main
{
    public static void main(String[] args)
    {
        Scanner kb = new Scanner(System.in);
        ArrayList<String> all = new ArrayList<String>();
        int rows = 0;
        for (String row = kb.nextLine(); !row.equals("END"); row = kb.nextLine())
        {
            rows += 1;
            all.addAll(Arrays.asList(row.split(" ")));
        }

        String winner = "-";
        int record = 0;
        for (int i = 0; i < all.size(); i++)
        {
            if (all.get(i).length() > record)
            {
                winner = all.get(i);
                record = winner.length();
            }
        }
        System.out.println("Lines: " + rows);
        System.out.println("Words: " + all.size());
        System.out.println("Longest: " + winner);
    }
}
