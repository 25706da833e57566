import java.util.Scanner;

public class Primes {
    public static void main(String[] args) {
        System.out.print("Number (I will say if it is not prime): ");
        int n = new Scanner(System.in).nextInt();
        boolean prime = n > 1;
        for (int i = 2; i * i < n; i++) {
            if (n % i == 0) prime = false;
        }
        System.out.println(n + (prime ? " is prime" : " is not prime"));
    }
}
