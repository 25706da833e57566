/* Makes a fresh case from SEED and NUMBER: a dense board, wide or tall, with a home base. */
#include <stdio.h>
#include <stdlib.h>

static int between(int low, int high) {
    return low + rand() % (high - low + 1);
}

int main(int argc, char *argv[]) {
    int number = argc == 3 ? atoi(argv[2]) : 1;
    srand((unsigned)((argc == 3 ? strtoull(argv[1], NULL, 10) : 0) % 2147483647 * 101 + number));

    int shorter = between(6, 9), longer = between(11, 15), rounds = between(7, 12);
    int rows = number % 2 ? shorter : longer, columns = shorter + longer - rows;
    int home = between(0, rows * columns - 1);
    FILE *game = fopen("game.txt", "w"), *args = fopen("args", "w");

    if (game == NULL || args == NULL) return 1;
    fprintf(args, "game.txt\n");
    fprintf(game, "%d %d\n%d %d\n", rows, columns, rounds, between(3, 6));
    for (int i = 0; i < rows * columns; i++) {
        fputc((i == home ? ":O" : ".o")[between(1, 100) <= 40], game);
        if ((i + 1) % columns == 0) fputc('\n', game);
    }
    return fclose(game) != 0 || fclose(args) != 0;
}
