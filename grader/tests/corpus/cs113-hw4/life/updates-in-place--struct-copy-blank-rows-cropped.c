#include <string.h>
#include "genlib.h"
typedef struct { int rows, cols; char **line; } lifeBoardT;
void UpdateBoard(lifeBoardT board) {
    lifeBoardT old = board; /* remember the last round */
    int r, c, i, j, n;
    for (r = 0; r < old.rows; r++) for (c = 0; c < old.cols; c++) {
        for (n = 0, i = r - 1; i <= r + 1; i++) for (j = c - 1; j <= c + 1; j++)
            if (i >= 0 && j >= 0 && i < old.rows && j < old.cols && (i != r || j != c) && strchr("oO", old.line[i][j])) n++;
        if (n != 2) board.line[r][c] = (strchr(":O", old.line[r][c]) ? ":O" : ".o")[n == 3];
    }
}
int main(int argc, string argv[]) {
    lifeBoardT b; int T, D, t, r, lo, hi; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d%d%d%d", &b.rows, &b.cols, &T, &D); b.line = NewArray(b.rows, char *);
    for (r = 0; r < b.rows; r++) fscanf(f, "%s", b.line[r] = GetBlock(b.cols + 1));
    for (t = 0; t <= T; t++, UpdateBoard(b)) if (t < D - D / 2 || t > T - D / 2) {
        for (lo = 0; lo < b.rows - 1 && !strpbrk(b.line[lo], "oO:"); lo++);
        for (hi = b.rows - 1; hi > lo && !strpbrk(b.line[hi], "oO:"); hi--);
        printf("Step %d of %d\n", t, T);
        for (r = lo; r <= hi; r++) puts(b.line[r]);
        puts("~~~~~~~~");
    }
    return 0;
}
