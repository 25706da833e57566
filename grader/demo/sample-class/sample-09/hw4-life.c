/* Sample Student 9 */
#include "genlib.h"
#include "simpio.h"

int down, across;

bool **Load(FILE *f)
{
    bool **g = NewArray(down, bool *);
    int a, b;
    for (a = 0; a < down; a++) {
        string s = f ? ReadLine(f) : NULL;
        g[a] = NewArray(across, bool);
        for (b = 0; b < across; b++) g[a][b] = s && (s[b] == 'o' || s[b] == 'O');
    }
    return g;
}

bool Lives(bool **g, int a, int b)
{
    int p, q, company = 0;
    for (p = (a ? a - 1 : a); p <= a + 1 && p < down; p++)
        for (q = (b ? b - 1 : b); q <= b + 1 && q < across; q++)
            if (g[p][q] && !(p == a && q == b)) company++;
    return company == 3 ? TRUE : company == 2 ? g[a][b] : FALSE;
}

main(int argc, string argv[])
{
    FILE *f = fopen(argv[1], "r");
    bool **g[2];
    int n, k, t, a, b;

    sscanf(ReadLine(f), "%d%d", &down, &across);
    sscanf(ReadLine(f), "%d%d", &n, &k);
    g[0] = Load(f);
    g[1] = Load(NULL);
    for (t = 0; t <= n; t++) {
        bool print = t < k / 2.0 || n - t < k / 2;
        if (print) printf("\n\nt: %d\n", t);
        for (a = 0; a < down; a++) {
            for (b = 0; b < across; b++) {
                g[!(t & 1)][a][b] = Lives(g[t & 1], a, b);
                if (print) printf("%c", g[t & 1][a][b] ? 'o' : '.');
            }
            if (print) printf("\n");
        }
    }
}
