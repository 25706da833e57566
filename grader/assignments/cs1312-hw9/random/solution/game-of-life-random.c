/* Plays Conway's Game of Life on a random board, and counts the live cells after every step.
 *
 * Pledged. This model solution is entirely its author's own work. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int live_neighbours(long size, bool board[size][size], long row, long column) {
    int count = 0;
    for (long r = row - 1; r <= row + 1; r++) {
        for (long c = column - 1; c <= column + 1; c++) {
            if (r == row && c == column) continue;
            if (r >= 0 && r < size && c >= 0 && c < size) count += board[r][c];
        }
    }
    return count;
}

/* Every cell is worked out from a copy of the board as it was at the start of the step. */
static void update(long size, bool board[size][size]) {
    bool old[size][size];
    memcpy(old, board, sizeof old);
    for (long row = 0; row < size; row++) {
        for (long column = 0; column < size; column++) {
            int neighbours = live_neighbours(size, old, row, column);
            board[row][column] = neighbours == 3 || (neighbours == 2 && old[row][column]);
        }
    }
}

static void print_board(long size, bool board[size][size], long step) {
    if (step == 0) {
        printf("Initial board:\n");
    } else {
        printf("Board after step %ld:\n", step);
    }
    for (long i = 0; i < size; i++) {
        for (long j = 0; j < size; j++) printf(board[i][j] ? "1 " : ". ");
        printf("\n");
    }
    printf("\n");
}

static void report(long size, bool board[size][size], long step, bool print) {
    long live = 0;
    for (long i = 0; i < size * size; i++) live += board[i / size][i % size];
    double share = (double)live / (size * size);
    if (step == 0) {
        printf("%ld live cells at start (fraction %f)\n", live, share);
    } else {
        printf("%ld live cells after step %ld (fraction %f)\n", live, step, share);
    }
    if (print) print_board(size, board, step);
}

int main(int argc, char *argv[]) {
    bool print = argc == 6 && strcmp(argv[5], "print") == 0;
    long size = argc == 5 || print ? strtol(argv[1], NULL, 10) : 0;
    if (size < 1) {
        fprintf(stderr, "usage: %s SIZE SEED FRACTION STEPS [print]\n", argv[0]);
        return EXIT_FAILURE;
    }
    long seed = strtol(argv[2], NULL, 10);
    double fraction = strtod(argv[3], NULL);
    long steps = strtol(argv[4], NULL, 10);

    bool board[size][size];
    srand(seed);
    for (long row = 0; row < size; row++) {
        for (long column = 0; column < size; column++) {
            board[row][column] = (double)rand() / RAND_MAX < fraction;
        }
    }

    report(size, board, 0, print);
    for (long step = 1; step <= steps; step++) {
        update(size, board);
        report(size, board, step, print);
    }
    return EXIT_SUCCESS;
}
