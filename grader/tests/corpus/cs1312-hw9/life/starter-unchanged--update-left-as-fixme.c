/*
 * Sample Student. Pledged. My own work (I ran out of time, sorry).
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

bool read_grid(FILE *f, long n, bool grid[n][n]) {
    char c;
    for (long k = 0; k < n * n; ++k) {
        if (fscanf(f, " %c", &c) != 1) return false;
        grid[k / n][k % n] = (c == '1');
    }
    return true;
}

void write_grid(long n, bool grid[n][n]) {
    for (long k = 0; k < n * n; ++k)
        printf("%c %s", grid[k / n][k % n] ? '1' : '.', (k + 1) % n ? "" : "\n");
    putchar('\n');
}

void update_grid(long n, bool grid[n][n]) {
    /* FIXME */
}

int main(int argc, char *argv[]) {
    FILE *f;
    long n;
    if (argc < 3 || (f = fopen(argv[1], "r")) == NULL || fscanf(f, "%ld", &n) != 1) {
        fprintf(stderr, "need a board file and a step count\n");
        return EXIT_FAILURE;
    }
    bool grid[n][n];
    if (!read_grid(f, n, grid)) return EXIT_FAILURE;
    printf("Initial board:\n");
    write_grid(n, grid);
    for (long done = 0; done < strtol(argv[2], NULL, 10); ++done) {
        update_grid(n, grid);
        printf("Board after step %ld:\n", done + 1);
        write_grid(n, grid);
    }
    return EXIT_SUCCESS;
}
