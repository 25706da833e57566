/*
 * Sample Student, CSCI 1312, HW 9 #1
 * Pledged. I did all of this by myself.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void show(int n, bool g[n][n]) {
    for (int r = 0; r < n; ++r) {
        for (int c = 0; c < n; ++c) printf("%c ", g[r][c] ? '1' : '.');
        printf("\n");
    }
    printf("\n");
}

void advance(int n, bool from[n][n], bool to[n][n]) {
    for (int r = 0; r < n; ++r)
        for (int c = 0; c < n; ++c) {
            int r0 = r > 0 ? r - 1 : r, r1 = r < n - 1 ? r + 1 : r;
            int c0 = c > 0 ? c - 1 : c, c1 = c < n - 1 ? c + 1 : c;
            int live = from[r][c] ? -1 : 0;
            for (int i = r0; i <= r1; ++i)
                for (int j = c0; j <= c1; ++j) live += from[i][j];
            to[r][c] = live == 3 || (from[r][c] && live == 2);
        }
}

int main(int argc, char *argv[]) {
    if (argc != 3) { printf("usage: %s infile steps\n", argv[0]); return EXIT_FAILURE; }
    FILE *in = fopen(argv[1], "r");
    int n;
    if (in == NULL || fscanf(in, "%d", &n) != 1) { printf("bad input file\n"); return EXIT_FAILURE; }
    long steps = strtol(argv[2], NULL, 10);
    bool g[2][n][n];
    for (int r = 0; r < n; ++r)
        for (int c = 0; c < n; ++c) {
            char ch;
            fscanf(in, " %c", &ch);
            g[0][r][c] = ch == '1';
        }
    fclose(in);
    printf("Initial board:\n");
    show(n, g[0]);
    for (long s = 1; s <= steps; ++s) {
        advance(n, g[(s - 1) % 2], g[s % 2]);
        printf("Board after step %ld:\n", s);
        show(n, g[s % 2]);
    }
    return EXIT_SUCCESS;
}
