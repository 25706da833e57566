// Sample Student 07
#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>
char **B; int R, C;
int on(int r, int c) { return r >= 0 && r < R && c >= 0 && c < C && tolower(B[r][c] & 127) == 'o'; }
const char *th(int n) { return n % 100 / 10 == 1 ? "th" : n % 10 == 1 ? "st" : n % 10 == 2 ? "nd" : n % 10 == 3 ? "rd" : "th"; }
int main(int argc, char **argv) {
    int T, D; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &R, &C, &T, &D);
    for (int r = 0; r < R; r++) {
        B = realloc(B, (r + 1) * sizeof *B); B[r] = NULL;
        for (int c = 0; c < C; c++) { B[r] = realloc(B[r], c + 1); fscanf(f, " %c", B[r] + c); }
    }
    for (int t = 0; t <= T; t++) {
        if (t < (D + 1) / 2 || t + D / 2 > T) {
            int r0 = R, r1 = 0, c0 = C, c1 = 0;
            for (int r = 0; r < R; r++) for (int c = 0; c < C; c++) if (B[r][c] != '.') {
                if (r < r0) r0 = r;
                if (c < c0) c0 = c;
                if (c > c1) c1 = c;
                r1 = r;
            }
            if (r0 == R) r0 = c0 = 0;
            printf("The %d%s generation (rows %d-%d, columns %d-%d):\n", t, th(t), r0, r1, c0, c1);
            for (int r = r0; r <= r1; r++) printf("%.*s\n", c1 - c0 + 1, B[r] + c0);
            printf("\n");
        }
        /* top bit = this one flips */
        for (int r = 0; r < R; r++) for (int c = 0; c < C; c++) {
            int n = on(r-1,c-1) + on(r-1,c) + on(r-1,c+1) + on(r,c-1) + on(r,c+1) + on(r+1,c-1) + on(r+1,c) + on(r+1,c+1);
            if (on(r, c) ? n < 2 || n > 3 : n == 3) B[r][c] |= 128;
        }
        for (int r = 0; r < R; r++) for (int c = 0; c < C; c++) if (B[r][c] & 128)
            switch (B[r][c] & 127) {
            case 'o': B[r][c] = '.'; break;
            case '.': B[r][c] = 'o'; break;
            case 'O': B[r][c] = ':'; break;
            default: B[r][c] = 'O';
            }
    }
}
