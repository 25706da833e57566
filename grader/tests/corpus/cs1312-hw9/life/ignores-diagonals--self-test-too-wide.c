// pledged
// I got help with this assignment from the instructor.
#include <stdio.h>
#include <stdlib.h>
#include <stdbool.h>
#include <string.h>
int main(int argc, char **argv) {
    FILE *in = fopen(argv[1], "r"); int n; char c;
    fscanf(in, "%d", &n);
    bool a[n][n], b[n][n];
    for (int i = 0; i < n * n; i++) { fscanf(in, " %c", &c); a[i / n][i % n] = c == '1'; }
    for (long s = 0; s <= strtol(argv[2], NULL, 10); s++) {
        if (s) printf("After %ld steps\n", s); else puts("Start");
        for (int i = 0; i < n; i++, puts("")) for (int j = 0; j < n; j++) {
            int k = 0;
            printf("%c ", a[i][j] ? '1' : '.');
            for (int y = -1; y <= 1; y++) for (int x = -1; x <= 1; x++) {
                if (abs(y) == abs(x)) continue; // not myself
                if (i + y >= 0 && i + y < n && j + x >= 0 && j + x < n) k += a[i + y][j + x];
            }
            b[i][j] = k == 3 || (k == 2 && a[i][j]);
        }
        memcpy(a, b, sizeof a); puts("-----");
    }
}
