/*
 * Sample Student 91
 * pledged
 * This assignment is entirely my own work.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long size;
char **board;

char toss(double fraction) { return fraction < (double) rand() / RAND_MAX ? '1' : '.'; }

int ones(const char *row, long from, long to) {
    int n = 0;
    for (long c = from < 0 ? 0 : from; row && c <= to && c < size; c++) n += row[c] == '1';
    return n;
}

void update(void) {
    char *above = NULL;
    for (long r = 0; r < size; r++) {
        char *here = strdup(board[r]);
        for (long c = 0; c < size; c++) {
            int n = ones(above, c - 1, c + 1) + ones(here, c - 1, c + 1) + ones(board[r + 1], c - 1, c + 1) - ones(here, c, c);
            if (n != 2) board[r][c] = n == 3 ? '1' : '.';
        }
        free(above);
        above = here;
    }
}

int main(int argc, char *argv[]) {
    size = strtol(argv[1], NULL, 10);
    srand(strtol(argv[2], NULL, 10));
    board = calloc(size + 1, sizeof(char *));
    for (long r = 0; r < size; r++) {
        board[r] = calloc(size + 1, 1);
        for (long c = 0; c < size; c++) board[r][c] = toss(strtod(argv[3], NULL));
    }
    for (long s = 0; s <= strtol(argv[4], NULL, 10); s++, update()) {
        long live = 0;
        for (char **row = board; *row; row++) live += ones(*row, 0, size);
        printf(s ? "%ld live cells after step %ld " : "%ld live cells at start ", live, s);
        printf("(fraction %f)\n", live / (double) (size * size));
        if (argc < 6) continue;
        printf(s ? "Board after step %ld:\n" : "Initial board:\n", s);
        for (char **row = board; *row; row++, puts(""))
            for (char *p = *row; *p; p++) printf("%c ", *p);
        puts("");
    }
}
