/* I pledge that I have followed the Honor Code.
 * I went to ACM tutoring for the neighbor loop. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char *argv[]) {
    FILE *f = fopen(argv[1], "r"); int n, steps = atoi(argv[2]);
    fscanf(f, "%d", &n);
    char g[n][n], old[n][n];
    for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) fscanf(f, " %c", &g[r][c]);
    printf("Read a %d by %d grid.\n", n, n);
    for (int s = 0; s <= steps; s++) {
        printf("== Generation %d of %d ==\n", s, steps);
        for (int r = 0; r < n; r++) printf("%.*s\n", n, g[r]);
        memcpy(old, g, sizeof g);
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
            int k = 0;
            for (int y = r - 1; y <= r + 1; y++) for (int x = c - 1; x <= c + 1; x++)
                k += y >= 0 && x >= 0 && y < n && x < n && (y != r || x != c) && old[y][x] == '1';
            if (k != 2) g[r][c] = k == 3 ? '1' : '.';
        }
    }
    puts("Done.");
}
