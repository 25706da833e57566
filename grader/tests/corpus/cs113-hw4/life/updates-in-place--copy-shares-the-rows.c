/* Sample Student 26 */
#include "genlib.h"
typedef struct { int r, c; char **row; } lifeBoardT;
lifeBoardT CopyBoard(lifeBoardT b) {
    lifeBoardT k = b; int i;
    k.row = NewArray(b.r, char *);
    for (i = 0; i < b.r; i++) k.row[i] = b.row[i];
    return k;
}
int Neighbors(lifeBoardT b, int r, int c) {
    int i, j, n = 0;
    for (i = r - 1; i <= r + 1; i++) for (j = c - 1; j <= c + 1; j++)
        if (i >= 0 && j >= 0 && i < b.r && j < b.c && (i != r || j != c)) n += b.row[i][j] == 'o' || b.row[i][j] == 'O';
    return n;
}
int main(int argc, string argv[]) {
    lifeBoardT b, old; int T, D, t, i, j, n; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &b.r, &b.c, &T, &D);
    b.row = NewArray(b.r, char *);
    for (i = 0; i < b.r; i++) fscanf(f, "%s", b.row[i] = GetBlock(b.c + 1));
    for (t = 0; t <= T; t++) {
        if (t < (D + 1) / 2 || t > T - (D + 1) / 2) { printf("\nt = %d\n-----\n", t); for (i = 0; i < b.r; i++) puts(b.row[i]); }
        old = CopyBoard(b);
        for (i = 0; i < b.r; i++) for (j = 0; j < b.c; j++)
            if ((n = Neighbors(old, i, j)) != 2) b.row[i][j] = old.row[i][j] == 'O' || old.row[i][j] == ':' ? ":O"[n == 3] : ".o"[n == 3];
    }
    return 0;
}
