/* Sample Student. Pledged. Entirely my own work. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char *argv[]) {
    if (argc < 5) return 1;
    long n = atol(argv[1]), steps = atol(argv[4]);
    int show = argc == 6 && !strcmp(argv[5], "print");
    char now[n + 2][n + 2], soon[n + 2][n + 2];
    memset(now, 0, sizeof now);
    memset(soon, 0, sizeof soon);

    srand(atol(argv[2]));
    for (long cell = 0; cell < n * n; cell++) {
        long row = cell % n + 1, col = cell / n + 1;
        now[row][col] = (double) rand() / RAND_MAX < atof(argv[3]);
    }
    for (long s = 0; s <= steps; s++) {
        long count = 0;
        for (long row = 1; row <= n; row++)
            for (long col = 1; col <= n; col++) {
                int k = 0;
                for (int a = -1; a <= 1; a++)
                    for (int b = -1; b <= 1; b++) k += (a || b) && now[row + a][col + b];
                soon[row][col] = k == 3 || (k == 2 && now[row][col]);
                count += now[row][col];
            }
        if (s) printf("%ld live cells after step %ld", count, s);
        else printf("%ld live cells at start", count);
        printf(" (fraction %f)\n", (double) count / (n * n));
        if (show) {
            if (s) printf("Board after step %ld:\n", s); else printf("Initial board:\n");
            for (long row = 1; row <= n; row++, putchar('\n'))
                for (long col = 1; col <= n; col++) printf(now[row][col] ? "1 " : ". ");
            putchar('\n');
        }
        memcpy(now, soon, sizeof now);
    }
}
