class Mover {
    static void move(int n, int from, int to) {
        if (n > 1) move(n - 1, from, 3 - from - to);
        System.out.println("ABC".charAt(from) + " to " + "ABC".charAt(to));
        if (n > 1) move(n - 1, 3 - from - to, to);
    }
}
