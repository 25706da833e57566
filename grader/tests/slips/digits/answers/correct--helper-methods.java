import java.util.Scanner;

class Main {
    static int digitSum(int n) {
        int sum = 0;
        while (n > 0) {
            sum += n % 10;
            n /= 10;
        }
        return sum;
    }

    static int reverse(int n) {
        String backwards = new StringBuilder("" + n).reverse().toString();
        return Integer.parseInt(backwards);
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int number = input.nextInt();
        System.out.println("Digits: " + String.valueOf(number).length());
        System.out.println("Sum: " + digitSum(number));
        System.out.println("Reversed: " + reverse(number));
    }
}
