// Sample Student 31
// On my honor, I have neither given nor received any unauthorized aid on this work.
// I worked with Sample Student 32 on this assignment.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    FILE *f = argc == 3 ? fopen(argv[1], "r") : NULL;
    if (!f) return 1;
    int n, last = atoi(argv[2]);
    fscanf(f, "%d", &n);
    char g[2][n + 2][n + 2], tok[8];   // a ring of dead cells all the way round
    memset(g, 0, sizeof g);
    for (int k = 0; k < n * n; k++) {
        fscanf(f, "%7s", tok);
        g[0][k / n + 1][k % n + 1] = strcmp(tok, "1") == 0;
    }
    for (int t = 0; t <= last; t++) {
        char (*a)[n + 2] = g[t % 2], (*b)[n + 2] = g[1 - t % 2];
        if (t) printf("\nBoard after step %d:\n", t);
        else puts("Initial board:");
        for (int y = 1; y <= n; y++)
            for (int x = 1; x <= n; x++) {
                int s = a[y-1][x-1] + a[y-1][x] + a[y-1][x+1] + a[y][x-1]
                      + a[y][x+1] + a[y+1][x-1] + a[y+1][x] + a[y+1][x+1];
                b[y][x] = a[y][x] ? s == 2 || s == 3 : s == 3;
                putchar(".1"[(int)a[y][x]]);
                putchar(x < n ? ' ' : '\n');
            }
    }
}
