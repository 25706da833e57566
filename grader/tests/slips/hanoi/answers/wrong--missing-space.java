import java.util.ArrayList;
import java.util.Scanner;

class Main {
    static ArrayList<String> log = new ArrayList<>();

    static void transfer(int height, String x, String y, String z) {
        if (height <= 0) return;
        transfer(height - 1, x, z, y);
        log.add("Move disk " + height + "from " + x + " to " + y);
        transfer(height - 1, z, y, x);
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int height = input.nextInt();
        String x = input.next();
        String y = input.next();
        String z = input.next();
        transfer(height, x, y, z);
        for (String entry : log) {
            System.out.println(entry);
        }
        System.out.println("Total moves: " + log.size());
    }
}
