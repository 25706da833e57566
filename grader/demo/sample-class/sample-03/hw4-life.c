/* Sample Student 3 */
#include "genlib.h"

int Fix(int i, int size)
{
    if (i < 0) return size - 1;
    if (i >= size) return 0;
    return i;
}

main(int argc, string argv[])
{
    int nr, nc, total, show, gen, r, c, dr, dc, n, home = -1;
    bool *a, *b, *t;
    char ch;
    FILE *f = fopen(argv[1], "r");

    fscanf(f, "%d %d %d %d", &nr, &nc, &total, &show);
    a = NewArray(nr * nc, bool);
    b = NewArray(nr * nc, bool);
    for (n = 0; n < nr * nc; n++) {
        fscanf(f, " %c", &ch);
        a[n] = ch == 'o' || ch == 'O';
        if (ch == 'O' || ch == ':') home = n;
    }
    for (gen = 0; gen <= total; gen++) {
        if (gen < show / 2 || gen > total - (show + 1) / 2) {
            printf("\nGeneration %d of %d\n", gen, total);
            for (n = 0; n < nr * nc; n++)
                printf("%c %s", n == home ? ":O"[a[n]] : ".o"[a[n]], (n + 1) % nc ? "" : "\n");
        }
        for (r = 0; r < nr; r++)
            for (c = 0; c < nc; c++) {
                n = 0;
                for (dr = -1; dr <= 1; dr++)
                    for (dc = -1; dc <= 1; dc++)
                        if (dr != 0 || dc != 0) n += a[Fix(r + dr, nr) * nc + Fix(c + dc, nc)];
                b[r * nc + c] = n == 3 || (n == 2 && a[r * nc + c]);
            }
        t = a; a = b; b = t;
    }
}
