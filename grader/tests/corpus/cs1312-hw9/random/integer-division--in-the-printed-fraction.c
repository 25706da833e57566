/* Sample Student 93. I have followed the Honor Code: pledged. This is my own work. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static bool cell[2][402][402];
static long edge;

static long count_live(int k)
{
    long total = 0;
    for (long r = 1; r <= edge; ++r)
        for (long c = 1; c <= edge; ++c) total += cell[k][r][c];
    return total;
}

static double as_fraction(long total) { return (double) (total / (edge * edge)); }

static void print_cells(int k)
{
    for (long r = 1; r <= edge; ++r) {
        for (long c = 1; c <= edge; ++c) fputs(cell[k][r][c] ? "1 " : ". ", stdout);
        fputs(r < edge ? "\n" : "\n\n", stdout);
    }
}

int main(int argc, char *argv[])
{
    int k = 0;
    edge = atol(argv[1]);
    srand(atol(argv[2]));
    for (long i = 0; i < edge * edge; ++i) cell[0][i / edge + 1][i % edge + 1] = rand() / (double) RAND_MAX < atof(argv[3]);
    printf("%ld live cells at start (fraction %f)\n", count_live(0), as_fraction(count_live(0)));
    if (argc == 6) { puts("Initial board:"); print_cells(0); }
    for (long step = 1; step <= atol(argv[4]); ++step) {
        for (long r = 1; r <= edge; ++r)
            for (long c = 1; c <= edge; ++c) {
                bool *t = cell[k][r - 1], *m = cell[k][r], *b = cell[k][r + 1];
                int n = t[c - 1] + t[c] + t[c + 1] + m[c - 1] + m[c + 1] + b[c - 1] + b[c] + b[c + 1];
                cell[!k][r][c] = n == 3 || (n == 2 && m[c]);
            }
        k = !k;
        printf("%ld live cells after step %ld (fraction %f)\n", count_live(k), step, as_fraction(count_live(k)));
        if (argc == 6) { printf("Board after step %ld:\n", step); print_cells(k); }
    }
    return 0;
}
