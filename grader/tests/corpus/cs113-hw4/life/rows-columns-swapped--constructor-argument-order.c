/* Sample Student 16 */
#include "genlib.h"
#include <ctype.h>
typedef struct { int rows, cols; char **m; } lifeBoardT;
lifeBoardT NewBoard(int cols, int rows) {
    lifeBoardT b; int i;
    b.rows = rows; b.cols = cols; b.m = NewArray(rows, char *);
    for (i = 0; i < rows; i++) b.m[i] = calloc(cols + 1, 1);
    return b;
}
lifeBoardT Update(lifeBoardT b) {
    lifeBoardT n = NewBoard(b.cols, b.rows); int i, j, p, q, k;
    for (i = 0; i < b.rows; i++) for (j = 0; j < b.cols; j++) {
        k = 0;
        for (p = i ? i - 1 : 0; p <= i + 1 && p < b.rows; p++) for (q = j ? j - 1 : 0; q <= j + 1 && q < b.cols; q++)
            if ((p != i || q != j) && isalpha(b.m[p][q])) k++;
        k = k == 3 || (k == 2 && isalpha(b.m[i][j]));
        n.m[i][j] = b.m[i][j] == 'O' || b.m[i][j] == ':' ? ":O"[k] : ".o"[k];
    }
    return n;
}
int main(int argc, string argv[]) {
    int rows, cols, sim, disp, i, j, t, ch; lifeBoardT b; FILE *in = fopen(argv[1], "r");
    fscanf(in, "%d %d %d %d", &rows, &cols, &sim, &disp);
    b = NewBoard(rows, cols);
    for (i = 0; i < b.rows; i++) for (j = 0; j < b.cols; j++) { while (isspace(ch = getc(in))); b.m[i][j] = ch; }
    printf("Life on a %d by %d board\n", rows, cols);
    for (t = 0; t <= sim; t++, b = Update(b))
        if (t < disp / 2 || t > sim - (disp + 1) / 2) {
            printf("Generation %d of %d\n", t, sim);
            for (i = 0; i < b.rows; i++) printf("|%s|\n", b.m[i]);
        }
    return 0;
}
