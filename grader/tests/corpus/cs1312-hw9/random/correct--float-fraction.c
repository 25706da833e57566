/* Honor code: pledged. All of this is mine alone. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
    if (argc < 5) { printf("usage: %s size seed fraction steps [print]\n", argv[0]); return 1; }
    long n = atol(argv[1]), steps = atol(argv[4]); char a[n + 2][n + 2], b[n + 2][n + 2];
    memset(a, 0, sizeof a); memset(b, 0, sizeof b); srand(atol(argv[2]));
    for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) a[i][j] = rand() / (double)RAND_MAX < atof(argv[3]);
    for (long s = 0; s <= steps; s++) {
        int live = 0;
        for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) {
            int k = 0; live += a[i][j];
            for (int d = -1; d <= 1; d++) k += a[i - 1][j + d] + a[i][j + d] + a[i + 1][j + d];
            b[i][j] = k == 3 || (k == 4 && a[i][j]);
        }
        printf("%d live cells ", live); printf(s ? "after step %ld" : "at start", s); printf(" (fraction %f)\n", (float)live / (n * n));
        if (argc > 5 && !strcmp(argv[5], "print")) {
            printf(s ? "Board after step %ld:\n" : "Initial board:\n", s);
            for (int i = 1; i <= n; i++, puts("")) for (int j = 1; j <= n; j++) printf(a[i][j] ? "1 " : ". ");
            puts("");
        }
        memcpy(a, b, sizeof a);
    }
}
