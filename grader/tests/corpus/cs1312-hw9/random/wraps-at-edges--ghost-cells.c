/* Sample Student 81. Pledged. This assignment is entirely my own work. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[]) {
    int n = atoi(argv[1]), k = atoi(argv[4]);
    char a[n][n], big[n + 2][n + 2];
    srand(atol(argv[2]));
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) a[i][j] = rand() / (double)RAND_MAX < atof(argv[3]);
    for (int s = 0; s <= k; s++) {
        int c = 0;
        for (int i = 0; i < n * n; i++) c += a[i / n][i % n];
        if (s) printf("%d live cells after step %d (fraction %f)\n", c, s, c / (double)(n * n));
        else printf("%d live cells at start (fraction %f)\n", c, c / (double)(n * n));
        if (argc == 6) {
            if (s) printf("Board after step %d:\n", s); else printf("Initial board:\n");
            for (int i = 0; i < n * n; i++) printf("%c %s", a[i / n][i % n] ? '1' : '.', i % n == n - 1 ? "\n" : "");
            printf("\n");
        }
        /* a bigger copy, so that every cell has eight neighbors */
        for (int i = 0; i < n + 2; i++)
            for (int j = 0; j < n + 2; j++) big[i][j] = a[(i - 1 + n) % n][(j - 1 + n) % n];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                int t = -a[i][j];
                for (int d = 0; d < 3; d++) t += big[i + d][j] + big[i + d][j + 1] + big[i + d][j + 2];
                a[i][j] = t == 3 || (t == 2 && a[i][j]);
            }
    }
    return 0;
}
