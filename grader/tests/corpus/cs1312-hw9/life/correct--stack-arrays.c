/*
 * CSCI 1312 Homework 9, problem 1. Sample Student 30.
 * Pledged. This assignment is entirely my own work.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

bool read_board(FILE *in, int size, bool board[size][size]) {
    for (int r = 0; r < size; ++r)
        for (int c = 0; c < size; ++c) {
            char ch;
            if (fscanf(in, " %c", &ch) != 1) return false;
            board[r][c] = (ch == '1');
        }
    return true;
}

void print_board(int size, bool board[size][size]) {
    for (int r = 0; r < size; ++r) {
        for (int c = 0; c < size; ++c) printf("%c ", board[r][c] ? '1' : '.');
        printf("\n");
    }
    printf("\n");
}

void update_board(int size, bool board[size][size]) {
    bool fresh[size][size];
    for (int r = 0; r < size; ++r)
        for (int c = 0; c < size; ++c) {
            int n = 0;
            for (int i = r - 1; i <= r + 1; ++i)
                for (int j = c - 1; j <= c + 1; ++j)
                    if (i >= 0 && i < size && j >= 0 && j < size && (i != r || j != c)) n += board[i][j];
            fresh[r][c] = n == 3 || (n == 2 && board[r][c]);
        }
    for (int r = 0; r < size; ++r)
        for (int c = 0; c < size; ++c) board[r][c] = fresh[r][c];
}

int main(int argc, char *argv[]) {
    if (argc < 3) { printf("usage: %s infile steps\n", argv[0]); return EXIT_FAILURE; }
    FILE *in = fopen(argv[1], "r");
    int size;
    if (in == NULL || fscanf(in, "%d", &size) != 1) { printf("bad input file\n"); return EXIT_FAILURE; }
    bool board[size][size];
    if (!read_board(in, size, board)) { printf("bad input file\n"); return EXIT_FAILURE; }
    fclose(in);
    printf("Initial board:\n");
    print_board(size, board);
    long steps = strtol(argv[2], NULL, 10);
    for (long s = 1; s <= steps; ++s) {
        update_board(size, board);
        printf("Board after step %ld:\n", s);
        print_board(size, board);
    }
    return EXIT_SUCCESS;
}
