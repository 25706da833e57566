import java.util.Scanner;

class Main {
    static char rotate(char letter, int amount) {
        if (letter >= 'a' && letter <= 'z') {
            return (char) ((letter - 'a' + amount) % 26 + 'a');
        }
        if (letter >= 'A' && letter <= 'Z') {
            return (char) ((letter - 'A' + amount) % 26 + 'A');
        }
        return letter;
    }

    public static void main(String[] args) {
        Scanner scnr = new Scanner(System.in);
        int amount = scnr.nextInt();
        String plain = scnr.nextLine();
        for (int i = 0; i < plain.length(); i++) {
            System.out.print(rotate(plain.charAt(i), amount));
        }
        System.out.println();
    }
}
