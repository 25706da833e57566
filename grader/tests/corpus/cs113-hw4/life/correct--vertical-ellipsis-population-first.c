/* hw4-life.c -- the grid has a dead frame so that counting is easy */
#include "genlib.h"
#define G(p, r, c) p[(r) * (cols + 2) + (c)]
main(int argc, string argv[])
{
    int rows, cols, sim, disp, hr = 0, hc = 0, r, c, t, pop, k, *now, *then, *x; char ch;
    FILE *fp = fopen(argv[1], "r");
    if (!fp) Error("no such file");
    fscanf(fp, "%d %d %d %d", &rows, &cols, &sim, &disp);
    now = calloc((rows + 2) * (cols + 2), sizeof(int)); then = calloc((rows + 2) * (cols + 2), sizeof(int));
    for (r = 1; r <= rows; r++) for (c = 1; c <= cols; c++) {
        fscanf(fp, " %c", &ch);
        G(now, r, c) = ch == 'o' || ch == 'O';
        if (ch == ':' || ch == 'O') hr = r, hc = c;
    }
    for (t = 0; t <= sim; t++) {
        if (t < (disp + 1) / 2 || sim - t < disp / 2) {
            for (pop = k = 0; k < (rows + 2) * (cols + 2); k++) pop += now[k];
            printf("%d cells alive at time %d\n", pop, t);
            for (r = 1; r <= rows; r++, puts("")) for (c = 1; c <= cols; c++)
                printf(" %c", r == hr && c == hc ? (G(now, r, c) ? 'O' : ':') : G(now, r, c) ? 'o' : '.');
            puts("");
        } else if (t == (disp + 1) / 2) printf("     .\n     .\n     .\n\n");
        for (r = 1; r <= rows; r++) for (c = 1; c <= cols; c++) {
            for (pop = k = 0; k < 9; k++) if (k != 4) pop += G(now, r + k / 3 - 1, c + k % 3 - 1);
            G(then, r, c) = pop == 3 || (pop == 2 && G(now, r, c));
        }
        x = now; now = then; then = x;
    }
    return 0;
}
