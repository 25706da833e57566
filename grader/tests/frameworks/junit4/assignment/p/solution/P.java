public class P {
    static int twice(int n) {
        return 2 * n;
    }

    static int half(int n) {
        if (n % 2 != 0) {
            throw new IllegalArgumentException("odd");
        }
        return n / 2;
    }

    static void greet() {
        System.out.print("hello");
    }
}
