import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int num = sc.nextInt();
        int howMany = 0, total = 0, flipped = 0;

        while (num != 0) {
            int last = num % 10;
            flipped = flipped * 10 + last;
            total = total + last;
            howMany++;
            num = num / 10;
        }

        System.out.println("Digits: " + howMany);
        System.out.println("Sum: " + total);
        System.out.println("Reversed: " + flipped);
    }
}
