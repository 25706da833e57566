// Sample Student 48
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    FILE *in = argc > 1 ? fopen(argv[1], "r") : NULL;
    if (!in) { fprintf(stderr, "usage: life file\n"); return 1; }
    int h, w, last, shown;
    fscanf(in, "%d%d%d%d", &h, &w, &last, &shown);
    char **world = malloc(h * sizeof(char *));
    int **near = malloc(h * sizeof(int *));
    for (int y = 0; y < h; y++) {
        world[y] = malloc(w);
        near[y] = malloc(w * sizeof(int));
        for (int x = 0; x < w; x++) fscanf(in, " %c", &world[y][x]);
    }
    printf("+------------------------------+\n| Conway's Game of Life (1970) |\n+------------------------------+\n");
    printf("The board is %d x %d and %d rounds will be shown.\n", h, w, shown);
    int early = shown / 2, late = shown - early;
    for (int g = 0; g <= last; g++) {
        if (g < early || last - g < late) {
            printf("\nGeneration %d of %d\n", g, last);
            for (int y = 0; y < h; y++, puts(""))
                for (int x = 0; x < w; x++) printf("%c ", world[y][x]);
        }
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++) {
                near[y][x] = 0;
                for (int v = y - 1; v < y + 2; v++)
                    for (int u = x - 1; u < x + 2; u++) {
                        if (v < 0 || u < 0 || v == h || u == w || (v == y && u == x)) continue;
                        if (tolower(world[v][u]) == 'o') near[y][x]++;
                    }
            }
        for (int y = 0; y < h; y++)
            for (int x = 0; x < w; x++) {
                char *p = &world[y][x];
                if (near[y][x] == 3) *p = *p == '.' ? 'o' : *p == ':' ? 'O' : *p;
                else if (near[y][x] != 2) *p = *p == 'o' ? '.' : *p == 'O' ? ':' : *p;
            }
    }
    printf("\nFinished after %d generations.\n", last);
}
