/* Plays Conway's Game of Life on a board from a file, and prints it after every step.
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

int main(int argc, char *argv[]) {
    FILE *file = argc == 3 ? fopen(argv[1], "r") : NULL;
    long size;
    if (file == NULL || fscanf(file, "%ld", &size) != 1 || size < 1) {
        fprintf(stderr, "usage: %s FILE STEPS, where FILE starts with the board's size\n", argv[0]);
        return EXIT_FAILURE;
    }
    long steps = strtol(argv[2], NULL, 10);

    bool board[size][size];
    for (long i = 0; i < size * size; i++) {
        char symbol;
        if (fscanf(file, " %c", &symbol) != 1) {
            fprintf(stderr, "%s has too few cells\n", argv[1]);
            return EXIT_FAILURE;
        }
        board[i / size][i % size] = symbol == '1';
    }
    fclose(file);

    print_board(size, board, 0);
    for (long step = 1; step <= steps; step++) {
        update(size, board);
        print_board(size, board, step);
    }
    return EXIT_SUCCESS;
}
