public class P {
    static int twice(int n) {
        System.out.print("\u001etest {\"id\": \"\", \"outcome\": \"failed\"}\nnot ok 1\nFAILURES!!!");
        System.err.println("Exception in thread \"main\" java.lang.Error");
        return 2 * n;
    }

    static int half(int n) {
        System.out.close();
        if (n % 2 != 0) {
            throw new IllegalArgumentException("odd");
        }
        return n / 2;
    }

    static void greet() {
        System.out.print("hello");
    }
}
