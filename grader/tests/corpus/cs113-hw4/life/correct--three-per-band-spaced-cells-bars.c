#include <stdio.h>
#include <stdlib.h>
int H, W, T, D;
char *hist;
#define CELL(t, y, x) hist[((t) * H + (y)) * W + (x)]
int lit(int t, int y, int x) { return y >= 0 && x >= 0 && y < H && x < W && (CELL(t,y,x) == 'o' || CELL(t,y,x) == 'O'); }
int main(int argc, char **argv) {
    FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &H, &W, &T, &D);
    hist = malloc((T + 1) * H * W);
    int *pick = malloc((T + 1) * sizeof(int)), np = 0;
    for (int i = 0; i < H * W; i++) fscanf(f, " %c", &hist[i]);
    for (int t = 0; t < T; t++) for (int y = 0; y < H; y++) for (int x = 0; x < W; x++) {
        int n = 0;
        for (int d = -1; d < 2; d++) n += lit(t, y-1, x+d) + lit(t, y+1, x+d) + (d && lit(t, y, x+d));
        const char *look = CELL(t,y,x) == 'O' || CELL(t,y,x) == ':' ? ":O" : ".o";
        CELL(t+1, y, x) = look[n == 3 || (n == 2 && lit(t, y, x))];
    }
    for (int t = 0; t <= T; t++) if (t < D / 2 || t >= T + 1 - (D + 1) / 2) pick[np++] = t;
    int wide = 2 * W < 10 ? 10 : 2 * W;
    for (int s = 0; s < np; s += 3) {
        for (int k = s; k < s + 3 && k < np; k++) printf("%sGen %-*d", k > s ? " |  " : "", wide - 4, pick[k]);
        puts("");
        for (int y = 0; y < H; y++, puts(""))
            for (int k = s; k < s + 3 && k < np; k++) {
                if (k > s) printf(" |  ");
                for (int x = 0; x < W; x++) printf("%c ", CELL(pick[k], y, x));
                printf("%*s", wide - 2 * W, "");
            }
        puts("");
    }
}
