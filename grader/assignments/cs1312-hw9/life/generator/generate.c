/* Makes a fresh case from SEED and NUMBER: a dense board, and a few steps. */
#include <stdio.h>
#include <stdlib.h>

static int between(int low, int high) {
    return low + rand() % (high - low + 1);
}

int main(int argc, char *argv[]) {
    int number = argc == 3 ? atoi(argv[2]) : 1;
    srand((unsigned)((argc == 3 ? strtoull(argv[1], NULL, 10) : 0) % 2147483647 * 101 + number));

    int size = between(7, 14);
    FILE *board = fopen("board.txt", "w"), *args = fopen("args", "w");

    if (board == NULL || args == NULL) return 1;
    fprintf(args, "board.txt %d\n", between(2, 6));
    fprintf(board, "%d\n", size);
    for (int i = 1; i <= size * size; i++) fprintf(board, "%c%c", between(1, 100) <= 40 ? '1' : '.', i % size ? ' ' : '\n');
    return fclose(board) != 0 || fclose(args) != 0;
}
