// Sample Student 68
#include <stdio.h>
#include <stdlib.h>

typedef struct { char alive, base, votes; } Square;
static Square *map;
static int ny, nx;

static void advance(void) {
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++)
            for (int j = y - 1; j <= y + 1; j++)
                for (int i = x - 1; i <= x + 1; i++)
                    if (0 <= j && j < ny && 0 <= i && i < nx && (j != y || i != x))
                        map[j * nx + i].votes += map[y * nx + x].alive;
    for (Square *s = map; s < map + ny * nx; s++) {
        s->alive = s->votes == 3 || (s->alive && s->votes == 2);
        s->votes = 0;
    }
}

int main(int argc, char *argv[]) {
    int limit, pictures;
    FILE *setup = fopen(argv[1], "r");
    fscanf(setup, "%d %d %d %d", &ny, &nx, &limit, &pictures);
    map = malloc(sizeof(Square[ny][nx]));
    for (int k = 0; k < ny * nx; k++) {
        char c;
        fscanf(setup, " %c", &c);
        map[k] = (Square){.alive = c == 'o' || c == 'O', .base = c == 'O' || c == ':'};
    }
    for (int step = 0; step <= limit; step++) {
        advance();
        if (step >= (pictures + 1) / 2 && step <= limit - pictures / 2) continue;
        printf("Step %d\n______\n", step);
        for (int k = 0; k < ny * nx; k++) {
            putchar(map[k].base ? (map[k].alive ? 'O' : ':') : (map[k].alive ? 'o' : '.'));
            if ((k + 1) % nx == 0) putchar('\n');
        }
        putchar('\n');
    }
}
