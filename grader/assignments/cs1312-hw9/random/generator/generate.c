/* Makes a fresh case from SEED and NUMBER: a size, a seed, a fraction and steps, two times in three with print. */
#include <stdio.h>
#include <stdlib.h>

static int between(int low, int high) {
    return low + rand() % (high - low + 1);
}

int main(int argc, char *argv[]) {
    int number = argc == 3 ? atoi(argv[2]) : 1;
    srand((unsigned)((argc == 3 ? strtoull(argv[1], NULL, 10) : 0) % 2147483647 * 101 + number));

    int size = between(7, 16), seed = between(2, 30000), thousandths = between(250, 600), steps = between(2, 6);
    FILE *args = fopen("args", "w");

    if (args == NULL) return 1;
    fprintf(args, "%d %d 0.%d %d%s\n", size, seed, thousandths, steps, number % 3 ? " print" : "");
    return fclose(args) != 0;
}
