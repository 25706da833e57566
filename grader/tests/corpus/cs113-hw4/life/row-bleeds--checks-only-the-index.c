/* Sample Student 67, using the r * cols + c method from the assignment */
#include <string.h>
#include "genlib.h"

typedef struct { int numRows, numCols; char *array; } lifeBoardT;

int CellValue(lifeBoardT *board, int r, int c)
{
    int index = r * board->numCols + c;
    if (index < 0 || index >= board->numRows * board->numCols) return 0;
    return board->array[index] == 'o' || board->array[index] == 'O';
}

char NewSymbol(lifeBoardT *board, int r, int c)
{
    char symbol = board->array[r * board->numCols + c];
    bool isHome = symbol == 'O' || symbol == ':';
    int count = CellValue(board, r-1, c-1) + CellValue(board, r-1, c) + CellValue(board, r-1, c+1)
              + CellValue(board, r, c-1)                              + CellValue(board, r, c+1)
              + CellValue(board, r+1, c-1) + CellValue(board, r+1, c) + CellValue(board, r+1, c+1);
    if (count == 2) return symbol;
    if (count == 3) return isHome ? 'O' : 'o';
    return isHome ? ':' : '.';
}

int main(int argc, string argv[])
{
    lifeBoardT board;
    int last, display, size, time, i;
    char *buffer;
    FILE *gameFile;

    if (argc != 2) Error("Syntax: %s filename", argv[0]);
    gameFile = fopen(argv[1], "r");
    fscanf(gameFile, "%d %d %d %d", &board.numRows, &board.numCols, &last, &display);
    size = board.numRows * board.numCols;
    board.array = GetBlock(size);
    buffer = GetBlock(size);
    for (i = 0; i < size; i++) fscanf(gameFile, " %c", &board.array[i]);
    for (time = 0; time <= last; time++) {
        if (time < display / 2 + display % 2 || time > last - display / 2) {
            printf("t=%d\n", time);
            for (i = 0; i < size; i += board.numCols) printf("%.*s\n", board.numCols, &board.array[i]);
            printf("\n\n");
        }
        for (i = 0; i < size; i++) buffer[i] = NewSymbol(&board, i / board.numCols, i % board.numCols);
        memcpy(board.array, buffer, size);
    }
    return (0);
}
