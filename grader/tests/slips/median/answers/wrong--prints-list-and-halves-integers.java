import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        List<Integer> numbers = new ArrayList<Integer>();
        int total = sc.nextInt();
        for (int x = 0; x < total; x++)
            numbers.add(sc.nextInt());
        Collections.sort(numbers);
        System.out.println("Sorted: " + numbers);

        int half = total / 2;
        double middle;
        if (total % 2 != 0)
            middle = numbers.get(half);
        else
            middle = (numbers.get(half) + numbers.get(half - 1)) / 2;
        System.out.printf("Median: %.1f\n", middle);
    }
}
