// Sample Student. Infinite board: I only store where the live cells are.
#include <stdio.h>
#include <stdlib.h>

typedef struct { int y, x; } Pos;
typedef struct { Pos *at; int n; } Colony;

int cmp(const void *a, const void *b) {
    const Pos *p = a, *q = b;
    return p->y != q->y ? p->y - q->y : p->x - q->x;
}
int has(Colony c, Pos p) { return c.n && bsearch(&p, c.at, c.n, sizeof p, cmp); }
void add(Colony *c, Pos p) { c->at = realloc(c->at, (c->n + 1) * sizeof p); c->at[c->n++] = p; }

Colony breed(Colony c) {
    Pos *votes = malloc((8 * c.n + 1) * sizeof(Pos));
    int v = 0;
    for (int i = 0; i < c.n; i++)
        for (int dy = -1; dy < 2; dy++)
            for (int dx = -1; dx < 2; dx++)
                if (dx || dy) votes[v++] = (Pos){c.at[i].y + dy, c.at[i].x + dx};
    qsort(votes, v, sizeof(Pos), cmp);
    Colony kids = {0};
    for (int i = 0, j; i < v; i = j) {
        for (j = i; j < v && !cmp(votes + i, votes + j); j++) {}
        if (j - i == 3 || (j - i == 2 && has(c, votes[i]))) add(&kids, votes[i]);
    }
    free(votes); free(c.at);
    return kids;
}

void print(Colony c, Pos *home) {
    Pos lo = home ? *home : c.n ? c.at[0] : (Pos){0, 0}, hi = lo;
    for (int i = 0; i < c.n; i++) {
        if (c.at[i].x < lo.x) lo.x = c.at[i].x;
        if (c.at[i].y < lo.y) lo.y = c.at[i].y;
        if (c.at[i].x > hi.x) hi.x = c.at[i].x;
        if (c.at[i].y > hi.y) hi.y = c.at[i].y;
    }
    for (Pos p = lo; p.y <= hi.y; p.y++, putchar('\n'))
        for (p.x = lo.x; p.x <= hi.x; p.x++)
            putchar(home && !cmp(&p, home) ? (has(c, p) ? 'O' : ':') : (has(c, p) ? 'o' : '.'));
}

int main(int argc, char **argv) {
    FILE *f = fopen(argv[argc - 1], "r");
    int h, w, T, D;
    Colony c = {0};
    Pos base, *home = NULL;
    if (!f || fscanf(f, "%d%d%d%d", &h, &w, &T, &D) != 4) return 1;
    for (int i = 0; i < h * w; i++) {
        char k;
        Pos p = {i / w, i % w};
        fscanf(f, " %c", &k);
        if (k == 'o' || k == 'O') add(&c, p);
        if (k == ':' || k == 'O') { base = p; home = &base; }
    }
    for (int t = 0; t <= T; t++, c = breed(c))
        if (t < D / 2 || t > T - (D + 1) / 2) {
            printf("Population %d at step %d\n", c.n, t);
            print(c, home);
            printf("\n");
        }
}
