/* Laid out like the picture in the assignment. */
#include <string.h>
#include "genlib.h"
typedef struct { char *s; int t, r0, r1, c0, c1; } shotT;
shotT band[5]; int held, nr, nc;
void Flush(void) {
    int i, r, w, n, tall = 0;
    for (i = 0; i < held; i++) if (band[i].r1 - band[i].r0 > tall) tall = band[i].r1 - band[i].r0;
    for (r = -1; held && r <= tall; r++) {
        for (i = 0; i < held; i++) {
            shotT p = band[i]; w = p.c1 - p.c0 + 1; n = 0;
            if (r < 0) n = printf("t=%d", p.t);
            else if (p.r0 + r <= p.r1) n = printf("%.*s", w, p.s + (p.r0 + r) * nc + p.c0);
            for (n /= 8; n <= w / 8 + 1; n++) putchar('\t');
        }
        printf(r < 0 ? "\n\n" : "\n");
    }
    printf("\n\n"); held = 0;
}
void Keep(char *s, int t) {
    shotT p = {s, t, nr, -1, nc, -1}; int i;
    for (i = 0; i < nr * nc; i++) if (s[i] != '.') {
        if (i / nc < p.r0) p.r0 = i / nc; p.r1 = i / nc;
        if (i % nc < p.c0) p.c0 = i % nc; if (i % nc > p.c1) p.c1 = i % nc;
    }
    if (p.r1 < 0) p.r0 = p.r1 = p.c0 = p.c1 = 0;
    p.r0 -= p.r0 > 0; p.c0 -= p.c0 > 0; p.r1 += p.r1 < nr - 1; p.c1 += p.c1 < nc - 1;
    band[held++] = p;
    if (held == 5) Flush();
}
int main(int argc, string argv[]) {
    int T, D, t, i, r, c, n; char *s, *z; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &nr, &nc, &T, &D); s = NewArray(nr * nc + 1, char);
    for (r = 0; r < nr; r++) fscanf(f, "%s", s + r * nc);
    for (t = 0; t <= T; t++, s = z) {
        if (D == T ? t < D : t < (D + 1) / 2 || t > T - D / 2) Keep(s, t);
        z = NewArray(nr * nc, char);
        for (i = 0; i < nr * nc; i++) {
            for (n = 0, r = i / nc - 1; r <= i / nc + 1; r++) for (c = i % nc - 1; c <= i % nc + 1; c++)
                if (r >= 0 && r < nr && c >= 0 && c < nc && r * nc + c != i && strchr("oO", s[r * nc + c])) n++;
            z[i] = n == 2 ? s[i] : (strchr("O:", s[i]) ? ":O" : ".o")[n == 3];
        }
    }
    Flush();
    return 0;
}
