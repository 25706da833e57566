import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        int size = keyboard.nextInt();
        int[] list = new int[size];
        int total = 0;
        for (int i = 0; i < size; i++) {
            list[i] = keyboard.nextInt();
            total = total + list[i];
        }
        int smallest = list[0];
        int biggest = list[0];
        for (int item : list) {
            if (item < smallest) {
                smallest = item;
            }
            if (item > biggest) {
                biggest = item;
            }
        }
        double average = total / size;
        System.out.println("Min: " + smallest);
        System.out.println("Max: " + biggest);
        System.out.printf("Mean: %.2f\n", average);
    }
}
