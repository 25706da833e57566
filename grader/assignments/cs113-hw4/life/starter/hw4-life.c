/* Plays Conway's Game of Life from a game file, and displays the first and the last rounds. */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

typedef struct {
    int rows, columns;
    /* FIXME: add the cells, in memory that you allocate, and the home base. */
} lifeBoardT;

/* The file has the rows and columns, then the rounds to play and to display, and then a line for each row.
 * A cell is o (alive) or . (dead). The home base is O (alive) or : (dead). */
void ReadGameFile(string name, lifeBoardT *board, int *rounds, int *displayed) {
    /* FIXME: read the file. */
}

void SimulateGame(lifeBoardT board, int rounds, int displayed) {
    /* FIXME: play rounds 0 to `rounds`, and print those that are to be displayed, each under its number. */
}

int main(int argc, string argv[]) {
    lifeBoardT board = {0};
    int rounds = 0, displayed = 0;

    if (argc != 2) Error("Usage: %s FILE", argv[0]);
    ReadGameFile(argv[1], &board, &rounds, &displayed);
    SimulateGame(board, rounds, displayed);
    return 0;
}
