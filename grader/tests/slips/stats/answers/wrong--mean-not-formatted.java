import java.util.ArrayList;
import java.util.Collections;
import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        ArrayList<Integer> values = new ArrayList<>();
        int howMany = s.nextInt();
        while (values.size() < howMany) {
            values.add(s.nextInt());
        }

        double mean = 0;
        for (int v : values) {
            mean += v;
        }
        mean = Math.round(mean / howMany * 100) / 100.0;

        System.out.println("Min: " + Collections.min(values));
        System.out.println("Max: " + Collections.max(values));
        System.out.println("Mean: " + mean);
    }
}
