import java.util.Scanner;

class Main {
    static int towers(int n, char source, char dest, char helper) {
        if (n == 1) {
            System.out.println("Move disk 1 from " + source + " to " + dest);
            return 1;
        }
        int steps = towers(n - 1, source, helper, dest);
        System.out.println("Move disk " + n + " from " + source + " to " + dest);
        steps++;
        steps += towers(n - 1, helper, dest, source);
        return steps;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        char source = sc.next().charAt(0);
        char dest = sc.next().charAt(0);
        char helper = sc.next().charAt(0);
        int steps = towers(n, source, dest, helper);
        System.out.println("Total moves: " + steps);
    }
}
