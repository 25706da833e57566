/* Sample Student */
#include "genlib.h"
#include "simpio.h"

typedef struct { int numRows, numCols; string *lines; } lifeBoardT;

lifeBoardT CopyBoard(lifeBoardT src)
{
    lifeBoardT dup = src;
    int i;
    dup.lines = NewArray(src.numRows, string);
    for (i = 0; i < src.numRows; i++) dup.lines[i] = src.lines[i];
    return dup;
}

int Neighbors(lifeBoardT b, int row, int col)
{
    int i, j, count = 0;
    for (i = row - 1; i <= row + 1; i++)
        for (j = col - 1; j <= col + 1; j++) {
            if (i < 0 || j < 0 || i == b.numRows || j == b.numCols) continue;
            if (i == row && j == col) continue;
            if (b.lines[i][j] == 'o' || b.lines[i][j] == 'O') count++;
        }
    return count;
}

void UpdateBoard(lifeBoardT b)
{
    lifeBoardT old = CopyBoard(b);
    int i, j, n;
    bool home;
    for (i = 0; i < b.numRows; i++)
        for (j = 0; j < b.numCols; j++) {
            n = Neighbors(old, i, j);
            home = old.lines[i][j] == 'O' || old.lines[i][j] == ':';
            if (n == 3) b.lines[i][j] = home ? 'O' : 'o';
            else if (n != 2) b.lines[i][j] = home ? ':' : '.';
        }
    FreeBlock(old.lines);
}

int main(int argc, string argv[])
{
    lifeBoardT b;
    int play, see, i, t;
    FILE *f = fopen(argv[1], "r");
    if (f == NULL) Error("No such file.");
    sscanf(ReadLine(f), "%d %d", &b.numRows, &b.numCols);
    sscanf(ReadLine(f), "%d %d", &play, &see);
    b.lines = NewArray(b.numRows, string);
    for (i = 0; i < b.numRows; i++) b.lines[i] = ReadLine(f);
    printf("Welcome to LIFE!\n");
    for (t = 0; t <= play; t++) {
        if (t < see / 2 + see % 2 || t > play - see / 2) {
            printf("\nThis is round %d out of %d.\n\n", t, play);
            for (i = 0; i < b.numRows; i++) printf("  %s\n", b.lines[i]);
        }
        UpdateBoard(b);
    }
    return 0;
}
