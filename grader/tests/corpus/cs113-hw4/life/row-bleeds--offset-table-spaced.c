#include "genlib.h"
int main(int argc, string argv[]) {
    int rows, cols, T, D, home = -1; char c; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &rows, &cols, &T, &D);
    int size = rows * cols, *a = NewArray(size, int), *n = NewArray(size, int);
    int off[8] = {-cols - 1, -cols, -cols + 1, -1, 1, cols - 1, cols, cols + 1};
    for (int i = 0; i < size; i++) { fscanf(f, " %c", &c); a[i] = c == 'o' || c == 'O'; if (c == 'O' || c == ':') home = i; }
    for (int t = 0; t <= T; t++) {
        if (t < D / 2 || t > T - (D + 1) / 2) {
            printf("BOARD NO. %d", t);
            for (int i = 0; i < size; i++) printf("%c%c", i % cols ? ' ' : '\n', (i == home ? ":O" : ".o")[a[i]]);
            puts("\n");
        } else if (t == D / 2) puts("...\n");
        for (int i = 0; i < size; i++) {
            n[i] = 0;
            for (int k = 0; k < 8; k++) if (i + off[k] >= 0 && i + off[k] < size) n[i] += a[i + off[k]];
        }
        for (int i = 0; i < size; i++) if (n[i] != 2) a[i] = n[i] == 3;
    }
    return 0;
}
