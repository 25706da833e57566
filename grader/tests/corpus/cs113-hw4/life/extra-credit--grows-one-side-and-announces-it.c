/* Sample Student 11, with the growing board */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *g; int R, C;
int up(int r, int c) { return r >= 0 && r < R && c >= 0 && c < C && (g[r*C+c] == 'o' || g[r*C+c] == 'O'); }
void grow(int n, int s, int w, int e) {
    int R2 = R + n + s, C2 = C + w + e;
    char *p = memset(malloc(R2 * C2), '.', R2 * C2);
    for (int r = 0; r < R; r++) memcpy(p + (r + n) * C2 + w, g + r * C, C);
    printf("Growing from %d x %d to %d x %d...\n", R, C, R2, C2);
    free(g); g = p; R = R2; C = C2;
}
int main(int argc, char **argv) {
    int T, D; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d%d%d%d", &R, &C, &T, &D);
    g = malloc(R * C);
    for (int i = 0; i < R * C; i++) fscanf(f, " %c", g + i);
    for (int t = 0;; t++) {
        int show = t < (D + 1) / 2 || t > T - D / 2, n = 0, s = 0, w = 0, e = 0;
        if (show) printf("t = %d\n", t);
        for (int c = 0; c < C; c++) n |= up(0, c), s |= up(R - 1, c);
        for (int r = 0; r < R; r++) { w |= up(r, 0), e |= up(r, C - 1); if (show) printf("%.*s\n", C, g + r * C); }
        if (t == T) break;
        if (n | s | w | e) grow(3 * n, 3 * s, 3 * w, 3 * e);
        char *p = malloc(R * C);
        for (int i = 0; i < R * C; i++) {
            int k = 0;
            for (int d = 0; d < 9; d++) k += d != 4 && up(i / C + d / 3 - 1, i % C + d % 3 - 1);
            p[i] = k == 2 ? g[i] : (g[i] == 'O' || g[i] == ':' ? ":O" : ".o")[k == 3];
        }
        free(g); g = p;
    }
}
