// Sample Student 54
// CSCI 1312, HW 9 #1
//
// On my honor, I have neither given nor received any unauthorized
// assistance on this work.
// An ACM tutor walked me through 2D arrays on Tuesday.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char *argv[]) {
    int n; FILE *f;
    if (argc < 3 || !(f = fopen(argv[1], "r")) || fscanf(f, "%d", &n) != 1) return 1;
    char b[n + 2][n + 2], above[n + 2], here[n + 2], c;
    memset(b, 0, sizeof b);
    for (int i = 0; i < n * n; i++) { fscanf(f, " %c", &c); b[i / n + 1][i % n + 1] = c == '1'; }
    for (int s = 0; s <= atoi(argv[2]); s++) {
        printf(s ? "Board after step %d:\n" : "Initial board:\n", s);
        memset(above, 0, n + 2);
        for (int r = 1; r <= n; r++) {
            memcpy(here, b[r], n + 2);
            for (int k = 1; k <= n; k++) {
                int t = here[k - 1] + here[k + 1];
                for (int j = k - 1; j <= k + 1; j++) t += above[j] + b[r + 1][j];
                printf("%c%c", here[k] ? '1' : '.', k < n ? ' ' : '\n');
                b[r][k] = t == 3 || (t == 2 && here[k]);
            }
            memcpy(above, here, n + 2);
        }
        if (s < atoi(argv[2])) puts("");
    }
}
