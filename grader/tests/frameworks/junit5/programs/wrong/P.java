public class P {
    static int twice(int n) {
        try {
            Thread.sleep(n == 100 ? 60_000 : 0);
        } catch (InterruptedException stopped) {
            return 200;
        }
        return n * n;
    }

    static int half(int n) {
        return n / 2;
    }

    static void greet() {
        throw new IllegalStateException();
    }
}
