#include "genlib.h"
typedef struct { int n, m; char *c; } lifeBoardT;
char Sq(lifeBoardT b, int i, int j) { return i >= 0 && j >= 0 && i < b.n && j < b.m ? b.c[i * b.m + j] : '.'; }
lifeBoardT Evolve(lifeBoardT b) {
    lifeBoardT z; int i, j, k, n, g = 0; char s;
    for (k = 0; k < b.n + b.m; k++)
        if (Sq(b, 0, k) != '.' || Sq(b, k, 0) != '.' || Sq(b, b.n - 1, k) != '.' || Sq(b, k, b.m - 1) != '.') g = 3;
    z.n = b.n + 2 * g; z.m = b.m + 2 * g; z.c = GetBlock(z.n * z.m);
    for (i = 0; i < z.n; i++) for (j = 0; j < z.m; j++) {
        for (k = n = 0; k < 9; k++) { s = Sq(b, i - g + k / 3 - 1, j - g + k % 3 - 1); n += k != 4 && (s == 'o' || s == 'O'); }
        s = Sq(b, i - g, j - g);
        z.c[i * z.m + j] = n == 2 ? s : s == 'O' || s == ':' ? ":O"[n == 3] : ".o"[n == 3];
    }
    FreeBlock(b.c);
    return z;
}
int main(int argc, string argv[]) {
    lifeBoardT b; int T, D, t, i; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &b.n, &b.m, &T, &D); b.c = GetBlock(b.n * b.m);
    for (i = 0; i < b.n * b.m; i++) fscanf(f, " %c", &b.c[i]);
    for (t = 0; t <= T; t++) {
        b = Evolve(b);
        if (t >= (D + 1) / 2 && t <= T - D / 2) continue;
        printf("Cycle: %d   Size: %d x %d\n", t, b.n, b.m);
        for (i = 0; i < b.n; i++) printf("%.*s\n", b.m, b.c + i * b.m);
    }
    return 0;
}
