/* FIXME: your name, and the honesty statement that the handout asks for */

/* Plays Conway's Game of Life on a board from a file, and prints it after every step. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* Turns the board into the one that follows it. A cell is true if it is live. */
void update_board(long size, bool board[size][size]) {
    /* FIXME: apply the rules of the game to every cell. */
}

/* Returns false if the file has too few cells. */
bool read_board(FILE *file, long size, bool board[size][size]) {
    for (long row = 0; row < size; row++) {
        for (long column = 0; column < size; column++) {
            char symbol;
            if (fscanf(file, " %c", &symbol) != 1) return false;
            board[row][column] = symbol == '1';
        }
    }
    return true;
}

void print_board(long size, bool board[size][size]) {
    for (long row = 0; row < size; row++) {
        for (long column = 0; column < size; column++) {
            printf("%c ", board[row][column] ? '1' : '.');
        }
        printf("\n");
    }
    printf("\n");
}

int main(int argc, char *argv[]) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s FILE STEPS\n", argv[0]);
        return EXIT_FAILURE;
    }
    long steps = strtol(argv[2], NULL, 10);
    FILE *file = fopen(argv[1], "r");
    long size;
    if (file == NULL || fscanf(file, "%ld", &size) != 1 || size < 1) {
        fprintf(stderr, "cannot read the board's size from %s\n", argv[1]);
        return EXIT_FAILURE;
    }
    bool board[size][size];
    if (!read_board(file, size, board)) {
        fprintf(stderr, "%s has too few cells\n", argv[1]);
        return EXIT_FAILURE;
    }
    fclose(file);

    printf("Initial board:\n");
    print_board(size, board);
    for (long step = 1; step <= steps; step++) {
        update_board(size, board);
        printf("Board after step %ld:\n", step);
        print_board(size, board);
    }
    return EXIT_SUCCESS;
}
