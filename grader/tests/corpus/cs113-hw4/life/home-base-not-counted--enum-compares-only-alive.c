/* Sample Student, assignment 4, part 3 */
#include "genlib.h"

typedef enum { Dead, Alive, DeadHome, AliveHome } cellT;
typedef struct { int rows, cols; cellT *cells; } lifeBoardT;
static char glyph[] = ".o:O";

static cellT CellAt(lifeBoardT *bp, int r, int c)
{
    if (r < 0 || r >= bp->rows) return (Dead);
    if (c < 0 || c >= bp->cols) return (Dead);
    return (bp->cells[r * bp->cols + c]);
}

static cellT Fate(lifeBoardT *bp, int r, int c)
{
    int dr, dc, n = 0;

    for (dr = -1; dr <= 1; dr++)
        for (dc = -1; dc <= 1; dc++)
            if ((dr != 0 || dc != 0) && CellAt(bp, r + dr, c + dc) == Alive) n++;
    switch (CellAt(bp, r, c)) {
      case Dead:     return (n == 3 ? Alive : Dead);
      case Alive:    return (n == 2 || n == 3 ? Alive : Dead);
      case DeadHome: return (n == 3 ? AliveHome : DeadHome);
      default:       return (n == 2 || n == 3 ? AliveHome : DeadHome);
    }
}

main(int argc, string *argv)
{
    lifeBoardT b;
    cellT *next;
    FILE *f;
    int nSim, nShow, t, i, area;
    char ch;

    if ((f = fopen(argv[1], "r")) == NULL) Error("Unable to open input");
    fscanf(f, "%d %d %d %d", &b.rows, &b.cols, &nSim, &nShow);
    area = b.rows * b.cols;
    b.cells = NewArray(area, cellT);
    for (i = 0; i < area; i++) {
        fscanf(f, " %c", &ch);
        for (b.cells[i] = Dead; glyph[b.cells[i]] != ch; b.cells[i]++);
    }
    for (t = 0; t <= nSim; t++) {
        if (t < (nShow + 1) / 2 || t > nSim - nShow / 2) {
            printf("Board number %d\n---------------\n", t);
            for (i = 0; i < area; i++)
                printf(i % b.cols == b.cols - 1 ? "%c\n" : "%c", glyph[b.cells[i]]);
            printf("\n\n");
        } else if (t == (nShow + 1) / 2) printf("[skipping ahead]\n\n");
        next = NewArray(area, cellT);
        for (i = 0; i < area; i++) next[i] = Fate(&b, i / b.cols, i % b.cols);
        b.cells = next;
    }
}
