/* Sample Student 23 */
#include <stdio.h>
#include <stdlib.h>
#define AT(b, i, j) b[(i) * N + (j)]
int main(int argc, char **argv) {
    int M, N, T, D, home = -1; char ch; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &M, &N, &T, &D);
    short *b = calloc(M * N, sizeof(short));
    for (int i = 0; i < M * N; i++) { fscanf(f, " %c", &ch); if (ch == 'O' || ch == ':') home = i; if (ch == 'O' || ch == 'o') b[i] = 1; }
    for (int t = 0; t <= T; t++) {
        if (t < (D + 1) / 2 || t > T - D / 2) {
            printf("After %d steps\n", t);
            for (int i = 0; i < M; i++) { printf("%2d  ", i); for (int j = 0; j < N; j++) putchar((i * N + j == home ? ":O" : ".o")[AT(b, i, j)]); puts(""); }
        }
        short *n = calloc(M * N, sizeof(short));
        // this fixed the segfault
        for (int i = 1; i + 1 < M; i++) for (int j = 1; j + 1 < N; j++) {
            int s = AT(b,i-1,j-1) + AT(b,i-1,j) + AT(b,i-1,j+1) + AT(b,i,j-1) + AT(b,i,j+1) + AT(b,i+1,j-1) + AT(b,i+1,j) + AT(b,i+1,j+1);
            if (s == 3 || s + AT(b, i, j) == 3) AT(n, i, j) = 1;
        }
        free(b); b = n;
    }
}
