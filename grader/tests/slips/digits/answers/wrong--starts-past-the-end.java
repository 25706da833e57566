import java.util.Scanner;

class Main
{
    public static void main(String[] args)
    {
        Scanner kb = new Scanner(System.in);
        char[] symbols = kb.nextLine().toCharArray();
        int sumOfDigits = 0;
        int mirror = 0;
        for (int pos = symbols.length; pos >= 0; pos--)
        {
            int d = Character.getNumericValue(symbols[pos]);
            sumOfDigits += d;
            mirror = 10 * mirror + d;
        }
        System.out.printf("Digits: %d%n", symbols.length);
        System.out.printf("Sum: %d%n", sumOfDigits);
        System.out.printf("Reversed: %d%n", mirror);
    }
}
