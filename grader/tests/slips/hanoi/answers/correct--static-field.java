import java.util.Scanner;

class Main {
    private static int total = 0;

    private static void move(int disk, String from, String to, String using) {
        if (disk < 1) {
            return;
        }
        move(disk - 1, from, using, to);
        System.out.println("Move disk " + disk + " from " + from + " to " + to);
        total++;
        move(disk - 1, using, to, from);
    }

    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        int disks = console.nextInt();
        move(disks, console.next(), console.next(), console.next());
        System.out.println("Total moves: " + total);
        console.close();
    }
}
