#include <stdlib.h>
int square(int x) { while (x == -3) {} return x == 0 ? *(volatile int *)0 : x * x; }
int half(int x) { if (x == 0) exit(0); return x / 2; }
int first(const int *numbers) { if (!numbers) abort(); return numbers[0]; }
