/* Sample Student 05 */
#include <stdio.h>
#include <stdlib.h>
static char *pool;
static void *take(size_t n) { void *p = pool; pool += n; return p; }
int main(int argc, char **argv)
{
    FILE *f = fopen(argv[1], "r");
    int m, n, rounds, shown, t, i, j, peak = 0, peakAt = 0;
    fscanf(f, "%d %d %d %d", &m, &n, &rounds, &shown);
    pool = malloc(2 * m * n);
    char *sq = take(m * n), *cnt = take(m * n);
    for (i = 0; i < m * n; i++) fscanf(f, " %c", &sq[i]);
    printf("Read %d rows and %d columns.\nSimulating %d rounds, displaying %d.\n\n", m, n, rounds, shown);
    for (t = 0; t <= rounds; t++) {
        int pop = 0;
        for (i = 0; i < m * n; i++) cnt[i] = 0;
        for (i = 0; i < m * n; i++) if (sq[i] == 'o' || sq[i] == 'O') {
            pop++;
            for (j = 0; j < 9; j++) {
                int r = i / n + j / 3 - 1, c = i % n + j % 3 - 1;
                if (j != 4 && r >= 0 && r < m && c >= 0 && c < n) cnt[r * n + c]++;
            }
        }
        if (pop > peak) peak = pop, peakAt = t;
        if (t < shown / 2 || rounds - t < shown - shown / 2) {
            printf("%dx%d world, %d alive after %d round(s), %d to go\n", m, n, pop, t, rounds - t);
            for (i = 0; i < m; i++) printf("%.*s\n", n, sq + i * n);
            printf("\n");
        } else printf("(round %d not shown)\n", t);
        for (i = 0; i < m * n; i++) {
            int base = sq[i] == 'O' || sq[i] == ':';
            if (cnt[i] == 3) sq[i] = base ? 'O' : 'o';
            else if (cnt[i] != 2) sq[i] = base ? ':' : '.';
        }
    }
    printf("Summary: peak population %d in round %d.\n", peak, peakAt);
    return 0;
}
