import java.util.Scanner;

class Main {
    static void selectionSort(int[] data) {
        for (int start = 0; start < data.length - 1; start++) {
            int best = start;
            for (int look = start + 1; look < data.length; look++) {
                if (data[look] < data[best]) {
                    best = look;
                }
            }
            int temp = data[start];
            data[start] = data[best];
            data[best] = data[start];
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int[] data = new int[n];
        for (int i = 0; i < n; i++) {
            data[i] = in.nextInt();
        }
        selectionSort(data);
        System.out.print("Sorted:");
        for (int i = 0; i < n; i++) {
            System.out.print(" " + data[i]);
        }
        System.out.println();
        System.out.println("Median: " + (data[(n - 1) / 2] + data[n / 2]) / 2.0);
    }
}
