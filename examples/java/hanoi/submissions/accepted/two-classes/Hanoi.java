public class Hanoi {
    public static void main(String[] args) {
        System.out.print("How many discs? ");
        Mover.move(new java.util.Scanner(System.in).nextInt(), 0, 2);
    }
}
