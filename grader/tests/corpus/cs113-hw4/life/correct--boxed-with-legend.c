#include <stdio.h>
#include <stdlib.h>
struct cell { char alive, home, count; };
int h, w;
void edge(void) { putchar('+'); for (int i = 0; i < w; i++) putchar('-'); puts("+"); }
int main(int argc, char *argv[]) {
    int rounds, shown; char k; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d%d%d%d", &h, &w, &rounds, &shown);
    struct cell (*g)[w] = malloc(sizeof(struct cell[h][w]));
    for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {
        fscanf(f, " %c", &k);
        g[y][x] = (struct cell){k == 'o' || k == 'O', k == 'O' || k == ':', 0};
    }
    printf("GAME OF LIFE on a %d x %d board\nKey:\n  o  alive\n  .  dead\n  O  home, alive\n  :  home, dead\n\n", h, w);
    for (int t = 0; t <= rounds; t++) {
        if (t < shown - shown / 2 || t > rounds - shown / 2) {
            printf("[%d/%d]\n", t, rounds);
            edge();
            for (int y = 0; y < h; y++) {
                putchar('|');
                for (int x = 0; x < w; x++) putchar(".o:O"[g[y][x].alive + 2 * g[y][x].home]);
                puts("|");
            }
            edge();
        }
        for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) if (g[y][x].alive)
            for (int v = y - 1; v <= y + 1; v++) for (int u = x - 1; u <= x + 1; u++)
                if ((v != y || u != x) && v >= 0 && u >= 0 && v < h && u < w) g[v][u].count++;
        for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {
            g[y][x].alive = (g[y][x].count | g[y][x].alive) == 3;
            g[y][x].count = 0;
        }
    }
    printf("Simulated %d rounds.\n", rounds);
    free(g);
}
