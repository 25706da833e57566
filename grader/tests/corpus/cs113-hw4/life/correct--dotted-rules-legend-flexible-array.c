/* Sample Student 01, CS 113 section B2 */
#include <stdio.h>
#include <stdlib.h>
typedef struct { int h, w, home; char cell[]; } lifeBoardT;
static lifeBoardT *blank(int h, int w, int home) {
    lifeBoardT *b = calloc(1, sizeof *b + h * w);
    b->h = h; b->w = w; b->home = home;
    return b;
}
static int at(lifeBoardT *b, int r, int c) { return r >= 0 && c >= 0 && r < b->h && c < b->w && b->cell[r * b->w + c]; }
int main(int argc, char **argv) {
    FILE *f = fopen(argv[1], "r");
    int h, w, T, D; char ch;
    fscanf(f, "%d%d%d%d", &h, &w, &T, &D);
    lifeBoardT *b = blank(h, w, -1);
    for (int i = 0; i < h * w; i++) {
        fscanf(f, " %c", &ch);
        b->cell[i] = ch == 'o' || ch == 'O';
        if (ch == 'O' || ch == ':') b->home = i;
    }
    puts("CS 113 Homework 4, problem 3 (Fall 1997)\nKey:\n  o  alive\n  .  dead\n  O  home, alive\n  :  home, dead\n");
    for (int t = 0; t <= T; t++) {
        if (t < D / 2 || t > T - (D + 1) / 2) {
            printf("........................................\nGeneration %d of %d\n\n", t, T);
            for (int i = 0; i < h * w; i++)
                printf("%c%s", (i == b->home ? ":O" : ".o")[b->cell[i]], i % w == w - 1 ? "\n" : "");
            puts("");
        }
        lifeBoardT *n = blank(h, w, b->home);
        for (int i = 0; i < h * w; i++) {
            int s = 0;
            for (int k = 0; k < 9; k++) s += at(b, i / w + k / 3 - 1, i % w + k % 3 - 1);
            n->cell[i] = s == 3 || (s == 4 && b->cell[i]);
        }
        free(b); b = n;
    }
    puts("oOoOoOoOo THE END oOoOoOoOo");
}
