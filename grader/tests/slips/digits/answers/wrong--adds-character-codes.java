import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner userInput = new Scanner(System.in);
        String str = userInput.next();
        String back = "";
        int added = 0;
        for (int i = 0; i < str.length(); i++) {
            added += str.charAt(i);
            back = str.charAt(i) + back;
        }
        System.out.println("Digits: " + str.length());
        System.out.println("Sum: " + added);
        System.out.println("Reversed: " + Long.parseLong(back));
    }
}
