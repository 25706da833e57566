/* Sample Student 14 - doubles the board like GetDynamicIntegerArray */
#include "genlib.h"
typedef struct { int rows, cols, **at; } *lifeBoardT;
lifeBoardT Make(int rows, int cols) {
    lifeBoardT b = New(lifeBoardT); int i;
    b->rows = rows; b->cols = cols; b->at = NewArray(rows, int *);
    for (i = 0; i < rows; i++) b->at[i] = calloc(cols, sizeof(int));
    return b;
}
int main(int argc, string argv[]) {
    int r, c, T, D, t, i, j, touch; char ch; lifeBoardT b, n; stream f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &r, &c, &T, &D);
    b = Make(r, c);
    for (r = 0; r < b->rows; r++) for (c = 0; c < b->cols; c++) {
        fscanf(f, " %c", &ch); b->at[r][c] = ch == 'o' ? 1 : ch == ':' ? 2 : ch == 'O' ? 3 : 0;
    }
    for (t = 0; t <= T; t++) {
        int dr = 0, dc = 0;
        if (t < (D + 1) / 2 || t > T - D / 2) {
            printf("\nBoard (%d by %d) at step %d\n", b->rows, b->cols, t);
            for (r = -1; r <= b->rows; r++, printf("\n")) for (c = -1; c <= b->cols; c++)
                putchar(r < 0 || c < 0 || r == b->rows || c == b->cols ? '#' : ".o:O"[b->at[r][c]]);
        }
        for (r = 0; r < b->rows; r++) if ((b->at[r][0] | b->at[r][b->cols - 1]) & 1) dc = (b->cols + 1) / 2;
        for (c = 0; c < b->cols; c++) if ((b->at[0][c] | b->at[b->rows - 1][c]) & 1) dr = (b->rows + 1) / 2;
        n = Make(b->rows + 2 * dr, b->cols + 2 * dc);
        for (r = 0; r < b->rows; r++) for (c = 0; c < b->cols; c++) {
            n->at[r + dr][c + dc] += b->at[r][c];
            if (b->at[r][c] & 1) for (i = -1; i < 2; i++) for (j = -1; j < 2; j++) if (i || j) n->at[r + dr + i][c + dc + j] += 4;
        }
        for (r = 0; r < n->rows; r++) for (c = 0; c < n->cols; c++) {
            touch = n->at[r][c] / 4;
            n->at[r][c] = (n->at[r][c] & 2) | (touch == 3 || (touch == 2 && n->at[r][c] & 1));
        }
        for (r = 0; r < b->rows; r++) free(b->at[r]);
        b = n;
    }
    return 0;
}
