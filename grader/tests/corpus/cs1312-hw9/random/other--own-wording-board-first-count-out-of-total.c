/* Sample Student F, homework 9
   pledged
   I provided help to Sample Student G. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct world { char c[302][302]; } now, next;
int main(int argc, char **argv) {
    int n = atoi(argv[1]), show = argc > 5 && strcmp(argv[5], "print") == 0; double p = strtod(argv[3], NULL);
    srand(strtol(argv[2], NULL, 10));
    for (int r = 1; r <= n; r++) for (int c = 1; c <= n; c++) now.c[r][c] = (double)rand() / RAND_MAX < p;
    for (int s = 0; s <= atoi(argv[4]); s++, now = next) {
        int alive = 0;
        for (int r = 1; r <= n; r++) for (int c = 1; c <= n; c++) {
            int k = -now.c[r][c]; alive += now.c[r][c];
            for (int y = r - 1; y < r + 2; y++) for (int x = c - 1; x < c + 2; x++) k += now.c[y][x];
            next.c[r][c] = k == 2 ? now.c[r][c] : k == 3;
            if (show) printf("%c %s", now.c[r][c] ? '1' : '.', c == n ? "\n" : "");
        }
        printf("Step %d: %d out of %d cells are alive (%f)\n", s, alive, n * n, alive / (double)(n * n));
    }
}
