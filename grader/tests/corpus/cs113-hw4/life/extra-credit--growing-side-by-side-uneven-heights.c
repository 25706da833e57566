/* Sample Student 13: infinite version, prints 4 across */
#include <stdio.h>
#include <stdlib.h>
typedef struct { int r, c, t; char *p; } B;
char peek(B b, int r, int c) { return r < 0 || c < 0 || r >= b.r || c >= b.c ? '.' : b.p[r * b.c + c]; }
char fate(B b, int r, int c) {
    int n = 0; char me = peek(b, r, c);
    for (int i = -1; i <= 1; i++) for (int j = -1; j <= 1; j++) if (i || j) n += (peek(b, r + i, c + j) | 32) == 'o';
    return n == 2 ? me : me == 'O' || me == ':' ? ":O"[n == 3] : ".o"[n == 3];
}
B next(B b) {
    int g = 0;
    for (int r = 0; r < b.r; r++) g |= fate(b, r, -1) == 'o' || fate(b, r, b.c) == 'o';
    for (int c = 0; c < b.c; c++) g |= fate(b, -1, c) == 'o' || fate(b, b.r, c) == 'o';
    B n = {b.r + 2 * g, b.c + 2 * g, b.t + 1};
    n.p = malloc(n.r * n.c);
    for (int i = 0; i < n.r * n.c; i++) n.p[i] = fate(b, i / n.c - g, i % n.c - g);
    return n;
}
int main(int argc, char **argv) {
    B b = {0}, q[4]; int T, D, k = 0; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d%d%d%d", &b.r, &b.c, &T, &D);
    b.p = malloc(b.r * b.c);
    for (int i = 0; i < b.r * b.c; i++) fscanf(f, " %c", b.p + i);
    for (; b.t <= T; b = next(b)) {
        if (b.t < (D + 1) / 2 || b.t > T - D / 2) q[k++] = b;
        if (k == 4 || (k && b.t == T)) {
            for (int i = 0; i < k; i++) printf("gen %-*d", q[i].c + 4, q[i].t);
            for (int r = 0; r < q[k - 1].r; r++) {
                puts("");
                for (int i = 0; i < k; i++) printf("%-*.*s", q[i].c + 8, r < q[i].r ? q[i].c : 0, r < q[i].r ? q[i].p + r * q[i].c : "");
            }
            puts("\n"); k = 0;
        }
    }
}
