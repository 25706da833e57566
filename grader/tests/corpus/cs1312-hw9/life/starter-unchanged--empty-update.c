/*
 * Game of Life. Sample Student 44.
 * Pledged. This assignment is entirely my own work.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void update_grid(long n, bool grid[n][n]) {
    /* FIXME */
}

void write_grid(FILE *to, long n, bool grid[n][n]) {
    for (long i = 0; i < n; ++i) {
        for (long j = 0; j < n; ++j) fprintf(to, "%s ", grid[i][j] ? "1" : ".");
        fputc('\n', to);
    }
    fputc('\n', to);
}

int main(int argc, char *argv[]) {
    char *end, token;
    long n;
    if (argc != 3) { fprintf(stderr, "arguments: file steps\n"); return EXIT_FAILURE; }
    long steps = strtol(argv[2], &end, 10);
    FILE *from = fopen(argv[1], "r");
    if (*end != '\0' || from == NULL || fscanf(from, "%ld", &n) != 1) { fprintf(stderr, "invalid input\n"); return EXIT_FAILURE; }
    bool grid[n][n];
    for (long i = 0; i < n; ++i)
        for (long j = 0; j < n; ++j) grid[i][j] = fscanf(from, " %c", &token) == 1 && token == '1';
    fclose(from);
    fprintf(stdout, "Initial board:\n");
    write_grid(stdout, n, grid);
    for (long step = 0; step < steps; ++step) {
        update_grid(n, grid);
        fprintf(stdout, "Board after step %ld:\n", step + 1);
        write_grid(stdout, n, grid);
    }
    return EXIT_SUCCESS;
}
