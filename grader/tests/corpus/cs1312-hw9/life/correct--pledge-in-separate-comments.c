/* Sample Student 34 */
/* homework nine */

/* pledged */

/* I did this all by myself. */

#include <stdio.h>
#include <stdlib.h>

typedef struct { long side; int **at; } World;

World blank(long side) {
    World w = {side, malloc(side * sizeof(int *))};
    for (long i = 0; i < side; i++) w.at[i] = calloc(side, sizeof(int));
    return w;
}

int peek(World w, long i, long j) {
    return (i < 0 || j < 0 || i >= w.side || j >= w.side) ? 0 : w.at[i][j];
}

void play(World w, long step, long steps) {
    step == 0 ? printf("Initial board:\n") : printf("Board after step %li:\n", step);
    World next = blank(w.side);
    for (long i = 0; i < w.side; i++, putchar('\n'))
        for (long j = 0; j < w.side; j++) {
            int block = 0;
            for (int k = 0; k < 9; k++) block += peek(w, i + k / 3 - 1, j + k % 3 - 1);
            next.at[i][j] = block == 3 || (block == 4 && w.at[i][j]);
            fputs(w.at[i][j] ? "1 " : ". ", stdout);
        }
    putchar('\n');
    if (step < steps) play(next, step + 1, steps);
    else printf("\n\n");
}

int main(int count, char *args[]) {
    if (count != 3) return 2;
    FILE *config = fopen(args[1], "r");
    if (!config) return 1;
    long side;
    fscanf(config, "%ld", &side);
    World w = blank(side);
    char mark[2];
    for (long k = 0; k < side * side && fscanf(config, "%1s", mark) == 1; k++) w.at[k / side][k % side] = *mark == '1';
    play(w, 0, atol(args[2]));
}
