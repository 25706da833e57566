/* Sample Student, pledged, no collaborators */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { LIVE, DEAD } cell;
static cell field[320][320], spare[320][320];
static int n;

static int is_live(int i, int j) { return i >= 0 && j >= 0 && i < n && j < n && field[i][j] == LIVE; }

int main(int argc, char **argv)
{
    int i, j, k, t, live, steps;
    double p;

    if (argc < 5) exit(1);
    n = atoi(argv[1]); p = atof(argv[3]); steps = atoi(argv[4]);
    srand(atol(argv[2]));
    for (i = 0; i < n; i++)
        for (j = 0; j < n; j++)
            field[i][j] = ((double)rand() / RAND_MAX < p);
    for (t = 0; t <= steps; t++) {
        live = 0;
        for (i = 0; i < n; i++)
            for (j = 0; j < n; j++) {
                int around = 0;
                live += is_live(i, j);
                for (k = 0; k < 9; k++)
                    if (k != 4) around += is_live(i + k / 3 - 1, j + k % 3 - 1);
                spare[i][j] = around == 2 ? field[i][j] : around == 3 ? LIVE : DEAD;
            }
        if (t == 0) printf("%d live cells at start (fraction %f)\n", live, (float)live / (n * n));
        else printf("%d live cells after step %d (fraction %f)\n", live, t, (float)live / (n * n));
        if (argc == 6 && strcmp(argv[5], "print") == 0) {
            if (t == 0) puts("Initial board:"); else printf("Board after step %d:\n", t);
            for (i = 0; i < n; i++) {
                for (j = 0; j < n; j++) fputs(is_live(i, j) ? "1 " : ". ", stdout);
                puts("");
            }
            puts("");
        }
        memcpy(field, spare, sizeof field);
    }
    return 0;
}
