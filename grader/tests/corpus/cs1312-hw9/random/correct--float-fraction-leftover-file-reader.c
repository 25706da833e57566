/* Sample Student 62 / pledged / nobody helped me and I didn't help anybody */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef struct { long n; unsigned char c[]; } world;
world *make(long n) { world *w = calloc(1, sizeof *w + n * n); w->n = n; return w; }
world *read_board(char *name) { /* from problem 1 */
    FILE *f = fopen(name, "r"); long n; char x;
    fscanf(f, "%ld", &n);
    world *w = make(n);
    for (long i = 0; i < n * n; i++) { fscanf(f, " %c", &x); w->c[i] = x == '1'; }
    return w;
}
int main(int argc, char **argv) {
    long n = strtol(argv[1], 0, 10), steps = strtol(argv[4], 0, 10);
    world *w = make(n);
    srand(strtol(argv[2], 0, 10));
    for (long i = 0; i < n * n; i++) w->c[i] = rand() / (RAND_MAX + 0.0) < strtod(argv[3], 0);
    for (long s = 0; s <= steps; s++) {
        char when[40] = "at start"; int live = 0; world *v = make(n);
        if (s) sprintf(when, "after step %ld", s);
        for (long i = 0; i < n * n; i++) live += w->c[i];
        printf("%d live cells %s (fraction %f)\n", live, when, (float)live / (float)n / (float)n);
        if (argc > 5 && !strcmp(argv[5], "print")) {
            s ? printf("Board %s:\n", when) : puts("Initial board:");
            for (long i = 0; i < n * n; i++) printf("%c%c", ".1"[w->c[i]], (i + 1) % n ? ' ' : '\n');
            puts("");
        }
        for (long i = 0; i < n * n; i++) {
            int t = 0;
            for (long r = i / n - 1; r <= i / n + 1; r++) for (long c = i % n - 1; c <= i % n + 1; c++) if (r >= 0 && c >= 0 && r < n && c < n) t += w->c[r * n + c];
            v->c[i] = t == 3 || (t == 4 && w->c[i]);
        }
        free(w); w = v;
    }
}
