/* Life moves one square a round at most, so I allocate that much extra room. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define UP(c) ((c) == 'o' || (c) == 'O')
int main(int argc, char **argv) {
    int rows, cols, T, D; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &rows, &cols, &T, &D);
    int pad = T + 4, H = rows + 2 * pad, W = cols + 2 * pad;
    char *a = malloc(H * W), *b = malloc(H * W);
    memset(a, '.', H * W);
    for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) fscanf(f, " %c", &a[(r + pad) * W + c + pad]);
    for (int t = 0; t <= T; t++) {
        int n = H, s = 0, west = W, e = 0;
        for (int r = 0; r < H; r++) for (int c = 0; c < W; c++) if (a[r * W + c] != '.') {
            if (r < n) n = r; s = r; if (c < west) west = c; if (c > e) e = c;
        }
        if (!s) n = s = west = e = pad;
        if (t < D / 2 || T - t < D - D / 2) {
            printf("%d)\n", t);
            for (int r = n - 2; r <= s + 2; r++, puts("")) for (int c = west - 2; c <= e + 2; c++) printf("%2c", a[r * W + c]);
            puts("");
        } else if (t == D / 2) puts(". . .\n");
        memcpy(b, a, H * W);
        for (int r = n - 1; r <= s + 1; r++) for (int c = west - 1; c <= e + 1; c++) {
            char *p = b + r * W + c;
            int k = UP(p[-W-1]) + UP(p[-W]) + UP(p[-W+1]) + UP(p[-1]) + UP(p[1]) + UP(p[W-1]) + UP(p[W]) + UP(p[W+1]);
            if (k != 2) a[r * W + c] = *p == 'O' || *p == ':' ? (k == 3 ? 'O' : ':') : (k == 3 ? 'o' : '.');
        }
    }
    return 0;
}
