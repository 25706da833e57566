// Sample Student: keeps snapshots, then prints them three across
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct snap { int t; char **row; };
int H, W;

char **blank(void) {
    char **g = malloc(H * sizeof *g);
    for (int y = 0; y < H; y++) g[y] = calloc(W + 1, 1);
    return g;
}

char **evolve(char **g) {
    char **n = blank();
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) {
            int k = 0;
            for (int j = y - 1; j <= y + 1; j++)
                for (int i = x - 1; i <= x + 1; i++)
                    if (j >= 0 && j < H && i >= 0 && i < W && strchr("oO", g[j][i])) k++;
            int on = k == 3 || (k == 4 && strchr("oO", g[y][x]));
            n[y][x] = strchr("O:", g[y][x]) ? (on ? 'O' : ':') : (on ? 'o' : '.');
        }
    return n;
}

int main(int argc, char **argv) {
    FILE *in = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!in) { fputs("usage: life file\n", stderr); return 2; }
    int T, D, kept = 0;
    fscanf(in, "%d %d %d %d", &H, &W, &T, &D);
    char **g = blank();
    for (int y = 0; y < H; y++) fscanf(in, "%s", g[y]);
    struct snap *s = malloc((D + 1) * sizeof *s);
    for (int t = 0; t <= T; t++) {
        if (t < (D + 1) / 2 || T - t < D / 2) s[kept++] = (struct snap){t, g};
        g = evolve(g);
    }
    int col = (W < 10 ? 10 : W) + 4;
    for (int a = 0; a < kept; a += 3) {
        for (int i = a; i < a + 3 && i < kept; i++) printf("t = %-*d", col - 4, s[i].t);
        printf("\n\n");
        for (int y = 0; y < H; y++) {
            for (int i = a; i < a + 3 && i < kept; i++) printf("%-*s", col, s[i].row[y]);
            printf("\n");
        }
        printf("\n\n");
    }
}
