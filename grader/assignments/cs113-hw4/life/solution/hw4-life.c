/* Plays Conway's Game of Life from a game file, and displays the first and the last rounds. */
#include "genlib.h"

/* The extra credit. Life spreads by one cell a round at most, so a margin that wide is as good as no edge. */
#define GROWING FALSE

typedef struct {
    int rows, columns;
    int home; /* The home base's index in cells, or -1. */
    bool *cells;
} lifeBoardT;

static lifeBoardT NewBoard(int rows, int columns, int home) {
    lifeBoardT board = {rows, columns, home, NewArray(rows * columns, bool)};
    for (int i = 0; i < rows * columns; i++) board.cells[i] = FALSE;
    return board;
}

static bool IsAlive(lifeBoardT board, int row, int column) {
    if (row < 0 || row >= board.rows) return FALSE;
    if (column < 0 || column >= board.columns) return FALSE;
    return board.cells[row * board.columns + column];
}

static int CountNeighbours(lifeBoardT board, int row, int column) {
    int count = 0;
    for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) {
            if (down == 0 && right == 0) continue;
            count += IsAlive(board, row + down, column + right);
        }
    }
    return count;
}

/* Every cell is worked out from the old board, which is then freed. */
static lifeBoardT NextBoard(lifeBoardT board) {
    lifeBoardT next = NewBoard(board.rows, board.columns, board.home);
    for (int row = 0; row < board.rows; row++) {
        for (int column = 0; column < board.columns; column++) {
            int here = row * board.columns + column;
            int neighbours = CountNeighbours(board, row, column);
            next.cells[here] = neighbours == 3 || (neighbours == 2 && board.cells[here]);
        }
    }
    FreeBlock(board.cells);
    return next;
}

static void PrintBoard(lifeBoardT board, int t) {
    printf("t=%d\n", t);
    for (int i = 0; i < board.rows * board.columns; i++) {
        const char *symbols = i == board.home ? ":O" : ".o";
        putchar(symbols[board.cells[i]]);
        if ((i + 1) % board.columns == 0) putchar('\n');
    }
}

static lifeBoardT ReadGame(string name, int *rounds, int *displayed) {
    stream file = fopen(name, "r");
    int rows, columns, margin;
    lifeBoardT board;

    if (file == NULL) Error("Cannot open %s", name);
    if (fscanf(file, "%d %d %d %d", &rows, &columns, rounds, displayed) != 4) Error("%s must start with four numbers", name);
    margin = GROWING ? *rounds + 1 : 0;
    board = NewBoard(rows + 2 * margin, columns + 2 * margin, -1);
    for (int i = 0; i < rows * columns; i++) {
        int place = (i / columns + margin) * board.columns + i % columns + margin;
        char symbol;
        if (fscanf(file, " %c", &symbol) != 1) Error("%s has too few cells", name);
        board.cells[place] = symbol == 'o' || symbol == 'O';
        if (symbol == 'O' || symbol == ':') board.home = place;
    }
    fclose(file);
    return board;
}

int main(int argc, string argv[]) {
    int rounds, displayed, shown = 0;
    lifeBoardT board;

    if (argc != 2) Error("Usage: %s FILE", argv[0]);
    board = ReadGame(argv[1], &rounds, &displayed);
    for (int t = 0; t <= rounds; t++) {
        if (t < (displayed + 1) / 2 || t > rounds - displayed / 2) {
            if (shown++ > 0) printf("\n\n");
            PrintBoard(board, t);
        }
        board = NextBoard(board);
    }
    FreeBlock(board.cells);
    return 0;
}
