import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

class PrimeCheck {
    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(reader.readLine().trim());
        boolean prime = n > 1;
        for (int i = 2; i <= n / 2 && prime; i++) {
            prime = n % i != 0;
        }
        System.out.println(n + (prime ? " is prime" : " is not prime"));
    }
}
