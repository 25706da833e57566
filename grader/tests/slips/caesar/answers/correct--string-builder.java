import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int shift = Integer.parseInt(in.nextLine().trim());
        String line = in.nextLine();
        StringBuilder sb = new StringBuilder();
        for (char c : line.toCharArray()) {
            if (Character.isUpperCase(c)) {
                sb.append((char) ('A' + (c - 'A' + shift) % 26));
            } else if (Character.isLowerCase(c)) {
                sb.append((char) ('a' + (c - 'a' + shift) % 26));
            } else {
                sb.append(c);
            }
        }
        System.out.println(sb);
    }
}
