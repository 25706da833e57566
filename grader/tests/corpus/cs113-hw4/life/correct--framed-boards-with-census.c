/* Game of Life. Sample Student. */
#include "genlib.h"
#include "simpio.h"

typedef struct { int nRows, nCols, home; bool *cell; } lifeBoardT;

static bool Live(lifeBoardT b, int r, int c)
{
    return (r >= 0 && c >= 0 && r < b.nRows && c < b.nCols && b.cell[r * b.nCols + c]);
}

static void Rule(int width)
{
    putchar('+');
    while (width--) putchar('-');
    printf("+\n");
}

static void Show(lifeBoardT b, int t, int last)
{
    int i, alive = 0;

    printf("Generation %d of %d\n", t, last);
    Rule(b.nCols);
    for (i = 0; i < b.nRows * b.nCols; i++) {
        putchar((i == b.home ? ":O" : ".o")[b.cell[i]]);
        alive += b.cell[i];
        if ((i + 1) % b.nCols == 0) putchar('\n');
    }
    Rule(b.nCols);
    printf("%d cells alive, %d dead\n\n", alive, i - alive);
}

static lifeBoardT Next(lifeBoardT b)
{
    lifeBoardT n = b;
    int r, c, k;

    n.cell = NewArray(b.nRows * b.nCols, bool);
    for (r = 0; r < b.nRows; r++)
        for (c = 0; c < b.nCols; c++) {
            k = Live(b,r-1,c-1) + Live(b,r-1,c) + Live(b,r-1,c+1) + Live(b,r,c-1)
              + Live(b,r,c+1) + Live(b,r+1,c-1) + Live(b,r+1,c) + Live(b,r+1,c+1);
            n.cell[r * b.nCols + c] = k == 3 || (k == 2 && Live(b, r, c));
        }
    FreeBlock(b.cell);
    return (n);
}

main(int argc, string argv[])
{
    lifeBoardT b;
    FILE *f;
    int last, want, t, i;
    char ch;

    if (argc < 2 || (f = fopen(argv[1], "r")) == NULL) Error("I need a game file");
    fscanf(f, "%d%d%d%d", &b.nRows, &b.nCols, &last, &want);
    b.cell = NewArray(b.nRows * b.nCols, bool);
    b.home = -1;
    for (i = 0; i < b.nRows * b.nCols; i++) {
        fscanf(f, " %c", &ch);
        b.cell[i] = ch == 'o' || ch == 'O';
        if (ch == 'O' || ch == ':') b.home = i;
    }
    printf("Conway's Game of Life\nBoard: %d rows by %d columns\n", b.nRows, b.nCols);
    printf("Key: o alive   . dead   O home (alive)   : home (dead)\n\n");
    for (t = 0; t <= last; t++, b = Next(b))
        if (t < want / 2 || t > last - (want - want / 2)) Show(b, t, last);
    printf("Simulation finished after %d rounds.\n", last);
}
