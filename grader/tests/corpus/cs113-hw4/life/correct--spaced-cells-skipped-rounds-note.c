/* life.c | Sample Student */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { bool alive, home; int friends; } Cell;
typedef struct { int height, width; Cell **grid; } World;

void tick(World *w, int *born, int *died)
{
    *born = *died = 0;
    for (int i = 0; i < w->height; i++)
        for (int j = 0; j < w->width; j++) {
            if (!w->grid[i][j].alive) continue;
            for (int d = 0; d < 9; d++) {
                unsigned a = i + d / 3 - 1, b = j + d % 3 - 1;
                if (d != 4 && a < w->height && b < w->width) w->grid[a][b].friends++;
            }
        }
    for (int i = 0; i < w->height; i++)
        for (Cell *c = w->grid[i]; c < w->grid[i] + w->width; c++) {
            if (c->alive && (c->friends < 2 || c->friends > 3)) { c->alive = false; ++*died; }
            else if (!c->alive && c->friends == 3) { c->alive = true; ++*born; }
            c->friends = 0;
        }
}

void draw(const World *w)
{
    for (int i = 0; i < w->height; i++, puts(""))
        for (int j = 0; j < w->width; j++) {
            Cell c = w->grid[i][j];
            printf(" %c", c.home ? (c.alive ? 'O' : ':') : (c.alive ? 'o' : '.'));
        }
    puts("");
}

int main(int argc, char *argv[])
{
    World w;
    int total, shown, born = 0, died = 0;
    FILE *file;
    if (argc != 2 || !(file = fopen(argv[1], "r"))) return EXIT_FAILURE;
    fscanf(file, "%i %i %i %i", &w.height, &w.width, &total, &shown);
    w.grid = malloc(sizeof(Cell *) * w.height);
    for (int i = 0; i < w.height; i++) {
        w.grid[i] = malloc(sizeof(Cell) * w.width);
        for (int j = 0; j < w.width; j++) {
            char s[2];
            fscanf(file, "%1s", s);
            w.grid[i][j] = (Cell){ *s == 'o' || *s == 'O', *s == ':' || *s == 'O', 0 };
        }
    }
    int gapStart = shown - shown / 2, gapEnd = total - shown / 2;
    for (int g = 0; g <= total; g++) {
        if (g < gapStart || g > gapEnd) {
            printf("Time %d (%d born, %d died):\n", g, born, died);
            draw(&w);
        } else if (g == gapStart) {
            printf("   ...\n(rounds %d to %d not shown)\n   ...\n\n", gapStart, gapEnd);
        }
        tick(&w, &born, &died);
    }
    return EXIT_SUCCESS;
}
