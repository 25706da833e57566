// Sample Student / pledged / worked alone
#include <stdio.h>
#include <stdlib.h>

// what a live cell does, by number of neighbors
int dies(int k) { return k == 0 || k == 1 || k == 4 || k == 5 || k == 6 || k == 7; }

int main(int argc, char *argv[]) {
    int n;
    FILE *in;
    if (argc != 3 || !(in = fopen(argv[1], "r")) || fscanf(in, "%d", &n) != 1) return 1;
    char (*g)[n + 2] = calloc(n + 2, n + 2);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++) { char x; fscanf(in, " %c", &x); g[r][c] = x == '1'; }
    int left = atoi(argv[2]), num = 0;
    printf("Initial board:\n");
    while (1) {
        for (int r = 1; r <= n; r++) {
            for (int c = 1; c <= n; c++) printf("%c ", ".1"[g[r][c]]);
            printf("\n");
        }
        printf("\n");
        if (left-- == 0) break;
        char (*h)[n + 2] = calloc(n + 2, n + 2);
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) {
                int k = -g[r][c];
                for (int q = 0; q < 9; q++) k += g[r - 1 + q / 3][c - 1 + q % 3];
                h[r][c] = g[r][c] ? !dies(k) : k == 3;
            }
        free(g);
        g = h;
        printf("Board after step %d:\n", ++num);
    }
}
