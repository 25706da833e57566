/* Makes a fresh case from SEED and NUMBER: a length that is not whole, and a degree. */
#include <stdio.h>
#include <stdlib.h>

static int between(int low, int high) {
    return low + rand() % (high - low + 1);
}

int main(int argc, char *argv[]) {
    int number = argc == 3 ? atoi(argv[2]) : 1;
    srand((unsigned)((argc == 3 ? strtoull(argv[1], NULL, 10) : 0) % 2147483647 * 101 + number));

    int hundredths = between(1000, 40000) | 1;
    printf("%.2f\n%d\n", hundredths / 100.0, between(2, 4));
    return 0;
}
