/* Sample Student 04. I made it look like the picture on the web page. */
#include <stdio.h>
#include <stdlib.h>
int H, W, home = -1;
struct pic { char *c; int t, top, bot, lft, rgt; } line[3];
int used;
void flush(void) {
    int tall = 0;
    for (int k = 0; k < used; k++) {
        printf("t=%-*d\t", line[k].rgt - line[k].lft + 4, line[k].t);
        if (line[k].bot - line[k].top + 1 > tall) tall = line[k].bot - line[k].top + 1;
    }
    printf("\n\n");
    for (int y = 0; y < tall; y++, putchar('\n'))
        for (struct pic *p = line; p < line + used; p++) {
            for (int x = p->lft; x <= p->rgt; x++) {
                int i = (p->top + y) * W + x;
                putchar(p->top + y > p->bot ? ' ' : i == home ? ":O"[p->c[i]] : ".o"[p->c[i]]);
            }
            printf("     \t");
        }
    printf("\n\n"); used = 0;
}
void add(char *c, int t) {
    struct pic p = {c, t, H, -1, W, -1};
    for (int i = 0; i < H * W; i++) if (c[i] || i == home) {
        if (i / W < p.top) p.top = i / W;
        if (i % W < p.lft) p.lft = i % W;
        if (i % W > p.rgt) p.rgt = i % W;
        p.bot = i / W;
    }
    if (p.bot < 0) p.top = p.bot = p.lft = p.rgt = 0;
    p.top -= p.top > 0; p.lft -= p.lft > 0; p.bot += p.bot < H - 1; p.rgt += p.rgt < W - 1;
    line[used++] = p;
    if (used == 3) flush();
}
int main(int argc, char **argv) {
    int T, D; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d%d%d%d", &H, &W, &T, &D);
    char *a = malloc(H * W);
    for (int i = 0; i < H * W; i++) { fscanf(f, " %c", a + i); if (a[i] == 'O' || a[i] == ':') home = i; a[i] = a[i] == 'o' || a[i] == 'O'; }
    for (int t = 0; t <= T; t++) {
        if (t < D - D / 2 || t > T - D / 2) add(a, t);
        char *b = malloc(H * W);
        for (int y = 0; y < H; y++) for (int x = 0; x < W; x++) {
            int n = 0;
            for (int v = y - 1; v <= y + 1; v++) for (int u = x - 1; u <= x + 1; u++)
                if (v >= 0 && v < H && u >= 0 && u < W && (v != y || u != x)) n += a[v * W + u];
            b[y * W + x] = n == 3 || n == 2 && a[y * W + x];
        }
        a = b;
    }
    if (used) flush();
}
