/* FIXME: your name, and the honesty statement that the handout asks for */

/* Plays Conway's Game of Life on a random board, and counts the live cells after every step. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void play(long size, double fraction, long steps, bool print) {
    /* FIXME: fill the board with rand(), and report on it at the start and after every step.
     * Copy the functions that update and print a board from the first program. */
}

int main(int argc, char *argv[]) {
    bool print = argc == 6 && strcmp(argv[5], "print") == 0;
    if (argc != 5 && !print) {
        fprintf(stderr, "usage: %s SIZE SEED FRACTION STEPS [print]\n", argv[0]);
        return EXIT_FAILURE;
    }
    srand(strtol(argv[2], NULL, 10));
    play(strtol(argv[1], NULL, 10), strtod(argv[3], NULL), strtol(argv[4], NULL, 10), print);
    return EXIT_SUCCESS;
}
