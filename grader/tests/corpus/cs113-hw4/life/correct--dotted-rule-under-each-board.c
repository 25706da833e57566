#include "simpio.h"
#include "strlib.h"
typedef struct { int nr, nc; string *row; } *lifeBoardT;
static bool Alive(lifeBoardT b, int r, int c) {
    if (r < 0 || r >= b->nr || c < 0 || c >= b->nc) return FALSE;
    return FindChar(b->row[r][c], "oO", 0) != -1;
}
static void Update(lifeBoardT b) {
    string *fresh = NewArray(b->nr, string); int r, c, i, j, n;
    for (r = 0; r < b->nr; r++) {
        fresh[r] = CopyString(b->row[r]);
        for (c = 0; c < b->nc; c++) {
            bool home = fresh[r][c] == 'O' || fresh[r][c] == ':';
            for (n = 0, i = -1; i <= 1; i++) for (j = -1; j <= 1; j++) if (i || j) n += Alive(b, r + i, c + j);
            if (n == 3) fresh[r][c] = home ? 'O' : 'o';
            else if (n != 2) fresh[r][c] = home ? ':' : '.';
        }
    }
    b->row = fresh;
}
int main(int argc, string argv[]) {
    lifeBoardT b = New(lifeBoardT); int n, d, t, r; stream f = fopen(argv[1], "r");
    sscanf(ReadLine(f), "%d %d", &b->nr, &b->nc); sscanf(ReadLine(f), "%d %d", &n, &d);
    b->row = NewArray(b->nr, string);
    for (r = 0; r < b->nr; r++) b->row[r] = ReadLine(f);
    for (t = 0; t <= n; t++, Update(b)) {
        if (t >= (d + 1) / 2 && t <= n - d / 2) continue;
        printf("::: ROUND %03d :::\n\n", t);
        for (r = 0; r < b->nr; r++) printf("\t%s\n", b->row[r]);
        printf("\n..................................................................\n\n");
    }
    return 0;
}
