import java.util.Scanner;

class Main
{
    public static void main(String[] args)
    {
        Scanner reader = new Scanner(System.in);
        int rings = Integer.parseInt(reader.nextLine());
        String[] pegs = reader.nextLine().split(" ");
        play(rings, pegs[0], pegs[1], pegs[2]);
        int needed = (2 ^ rings) - 1;
        System.out.println("Total moves: " + needed);
    }

    public static void play(int rings, String begin, String end, String extra)
    {
        if (rings != 0)
        {
            play(rings - 1, begin, extra, end);
            System.out.printf("Move disk %d from %s to %s%n", rings, begin, end);
            play(rings - 1, extra, end, begin);
        }
    }
}
