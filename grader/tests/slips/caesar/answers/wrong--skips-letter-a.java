import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        String small = "abcdefghijklmnopqrstuvwxyz";
        String big = small.toUpperCase();
        Scanner input = new Scanner(System.in);
        int key = input.nextInt();
        input.nextLine();
        String message = input.nextLine();
        String secret = "";

        for (int i = 0; i < message.length(); i++) {
            char current = message.charAt(i);
            int place = small.indexOf(Character.toLowerCase(current));
            if (place > 0) {
                int newPlace = (place + key) % 26;
                if (Character.isUpperCase(current)) {
                    secret += big.charAt(newPlace);
                } else {
                    secret += small.charAt(newPlace);
                }
            } else {
                secret += current;
            }
        }
        System.out.println(secret);
    }
}
