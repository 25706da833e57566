int square(int x) { return x + x; }
int half(int x) { return x == 6 ? *(volatile int *)0 : x / 2; }
