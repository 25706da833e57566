/* Sample Student 22 */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"
int main(int argc, string argv[]) {
    FILE *f = fopen(argv[1], "r"); int h, w, T, D, g, y, x, a, b, n; string *cur, *out;
    sscanf(ReadLine(f), "%d %d", &h, &w); sscanf(ReadLine(f), "%d %d", &T, &D);
    cur = NewArray(h, string);
    for (y = 0; y < h; y++) { cur[y] = GetBlock(w + 1); fscanf(f, "%s", cur[y]); }
    for (g = 0; g <= T; g++) {
        bool visible = g < D / 2 || g > T - (D + 1) / 2;
        if (visible) printf("~~~~ Generation %d of %d ~~~~\n", g, T);
        out = NewArray(h, string);
        for (y = 0; y < h; y++) {
            out[y] = CopyString(cur[y]);
            for (x = 0; x < w; x++) {
                for (n = 0, a = y - 1; a <= y + 1; a++) for (b = x - 1; b <= x + 1; b++)
                    if (a >= 0 && a < h && b >= 0 && b < w && !(a == y && b == x) && FindChar(cur[a][b], "oO", 0) != -1) n++;
                if (n != 2) out[y][x] = IthChar(FindChar(cur[y][x], "O:", 0) == -1 ? ".o" : ":O", n == 3);
            }
            if (visible) printf("   %s\n", out[y]);
        }
        cur = out;
    }
    return 0;
}
