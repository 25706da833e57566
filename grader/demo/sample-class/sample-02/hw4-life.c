/* Sample Student 2: three boards across, like the picture in the assignment */
#include <string.h>
#include "genlib.h"
#include "strlib.h"
#define ACROSS 3

typedef struct { int time; string squares; } snapshotT;
static snapshotT waiting[ACROSS];
static int nWaiting, nRows, nCols;

static void Flush(void)
{
    int k, r, field = (nCols < 8 ? 8 : nCols) + 4;

    if (nWaiting == 0) return;
    for (k = 0; k < nWaiting; k++) printf("t=%-*d", field - 2, waiting[k].time);
    printf("\n\n");
    for (r = 0; r < nRows; r++) {
        for (k = 0; k < nWaiting; k++) printf("%-*.*s", field, nCols, waiting[k].squares + r * nCols);
        printf("\n");
    }
    printf("\n\n");
    nWaiting = 0;
}

static string Evolve(string old)
{
    string young = CopyString(old);
    int p, q, n;

    for (p = 0; old[p]; p++) {
        n = 0;
        for (q = p - nCols - 1; q <= p + nCols + 1; q++)
            if (q >= 0 && q < nRows * nCols && q != p && abs(q % nCols - p % nCols) < 2
                && abs(q / nCols - p / nCols) < 2 && strchr("oO", old[q])) n++;
        if (n != 2) young[p] = (strchr(".o", old[p]) ? ".o" : ":O")[n == 3];
    }
    return young;
}

main(int argc, string argv[])
{
    FILE *infile;
    string squares;
    int r, time, stop, quota;

    if (argc != 2) Error("Syntax: %s <file>", argv[0]);
    infile = fopen(argv[1], "r");
    fscanf(infile, "%d %d %d %d", &nRows, &nCols, &stop, &quota);
    squares = (string) GetBlock(nRows * nCols + 1);
    for (r = 0; r < nRows; r++) fscanf(infile, "%s", squares + r * nCols);
    for (time = 0; time <= stop; time++) {
        if (time < quota - quota / 2 || stop - time < quota / 2) {
            waiting[nWaiting].time = time;
            waiting[nWaiting++].squares = squares;
            if (nWaiting == ACROSS) Flush();
        }
        squares = Evolve(squares);
    }
    Flush();
}
