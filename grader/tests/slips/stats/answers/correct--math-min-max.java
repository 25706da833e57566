import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int count = sc.nextInt();
        int min = Integer.MAX_VALUE;
        int max = Integer.MIN_VALUE;
        double sum = 0;
        for (int i = 0; i < count; i++) {
            int value = sc.nextInt();
            min = Math.min(min, value);
            max = Math.max(max, value);
            sum += value;
        }
        System.out.println("Min: " + min);
        System.out.println("Max: " + max);
        System.out.printf("Mean: %.2f%n", sum / count);
    }
}
