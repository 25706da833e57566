#include <stdio.h>
#include <stdlib.h>
int square(int x) { printf("[  FAILED  ] Square.Zero\n<testcase"); return x * x; }
int half(int x) { fprintf(stderr, "not ok 1\n"); return x / 2; }
int first(const int *numbers) { if (!numbers) abort(); return numbers[0]; }
int main(void) { return square(2); }
