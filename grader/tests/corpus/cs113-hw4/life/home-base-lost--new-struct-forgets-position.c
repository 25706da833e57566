/* Sample Student 19 */
#include <stdio.h>
#include <stdlib.h>
typedef struct { int rows, cols, base; int *v; } lifeBoardT;
lifeBoardT Empty(int r, int c) { lifeBoardT b = {r, c, -1, calloc(r * c, sizeof(int))}; return b; }
lifeBoardT UpdateBoard(lifeBoardT o) {
    lifeBoardT b = Empty(o.rows, o.cols);
    for (int i = 0; i < o.rows; i++) for (int j = 0; j < o.cols; j++) {
        int n = 0;
        for (int y = i - 1; y < i + 2; y++) for (int x = j - 1; x < j + 2; x++)
            if (y > -1 && x > -1 && y < o.rows && x < o.cols) n += o.v[y * o.cols + x];
        b.v[i * o.cols + j] = n == 3 || (n == 4 && o.v[i * o.cols + j]);
    }
    free(o.v);
    return b;
}
int main(int argc, char **argv) {
    int r, c, T, D; char k; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d%d%d%d", &r, &c, &T, &D);
    lifeBoardT b = Empty(r, c);
    for (int i = 0; i < r * c; i++) { fscanf(f, " %c", &k); b.v[i] = k == 'o' || k == 'O'; if (k == 'O' || k == ':') b.base = i; }
    puts("(O and : mark the home base)");
    for (int t = 0; t <= T; t++, b = UpdateBoard(b)) {
        if (t >= D / 2 && t <= T - (D + 1) / 2) continue;
        printf("<<< %d >>>", t);
        for (int i = 0; i < r * c; i++) printf("%s%c", i % c ? "" : "\n", i == b.base ? ":O"[b.v[i]] : ".o"[b.v[i]]);
        puts("\n");
    }
}
