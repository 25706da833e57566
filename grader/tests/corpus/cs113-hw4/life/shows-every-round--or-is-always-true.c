#include "genlib.h"
int R, C;
int L(char *b, int i, int j) { return i >= 0 && i < R && j >= 0 && j < C && (b[i*C+j] == 'o' || b[i*C+j] == 'O'); }
int main(int argc, string argv[]) {
    int rounds, display, t, i, j, n; char *b, *nb; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d\n%d %d\n", &R, &C, &rounds, &display);
    b = NewArray(R * C, char);
    for (i = 0; i < R * C; i++) fscanf(f, " %c", &b[i]);
    for (t = 0; t <= rounds; t++) {
        if (t >= display / 2 || t <= rounds + display / 2) {
            printf("Here is round %d (showing %d):\n", t, display);
            for (i = 0; i < R; i++) { for (j = 0; j < C; j++) printf("%c ", b[i*C+j]); printf("\n"); }
        }
        nb = NewArray(R * C, char);
        for (i = 0; i < R; i++) for (j = 0; j < C; j++) {
            n = L(b,i-1,j-1) + L(b,i-1,j) + L(b,i-1,j+1) + L(b,i,j-1) + L(b,i,j+1) + L(b,i+1,j-1) + L(b,i+1,j) + L(b,i+1,j+1);
            n = n == 3 || (n == 2 && L(b, i, j));
            if (b[i*C+j] == 'O' || b[i*C+j] == ':') nb[i*C+j] = n ? 'O' : ':'; else nb[i*C+j] = n ? 'o' : '.';
        }
        FreeBlock(b); b = nb;
    }
    return 0;
}
