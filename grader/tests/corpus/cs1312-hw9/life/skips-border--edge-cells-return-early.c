/* Sample Student 57. Pledged. This assignment is entirely my own work. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char decide(int n, char b[n][n], int r, int c) {
    if (r == 0 || c == 0 || r == n - 1 || c == n - 1) return b[r][c];
    int k = 0;
    for (int i = -1; i <= 1; i++) for (int j = -1; j <= 1; j++) if ((i || j) && b[r + i][c + j] == '1') k++;
    return k == 3 ? '1' : k == 2 ? b[r][c] : '.';
}
int main(int argc, char *argv[]) {
    FILE *f = fopen(argv[1], "r"); int n;
    fscanf(f, "%d", &n);
    char b[n][n], t[n][n];
    for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) fscanf(f, " %c", &b[r][c]);
    for (int s = 0; s <= atoi(argv[2]); s++) {
        if (s == 0) puts("Starting board"); else printf("Step %d\n", s);
        for (int r = 0; r < n; r++) { for (int c = 0; c < n; c++) { putchar(b[r][c]); t[r][c] = decide(n, b, r, c); } puts(""); }
        memcpy(b, t, sizeof b);
    }
}
