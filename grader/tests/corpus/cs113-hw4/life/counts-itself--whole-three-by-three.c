/* Sample Student 28 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int R, C;
int count(char *b, int r, int c) {
    int total = 0;
    for (int dr = -1; dr <= 1; dr++) for (int dc = -1; dc <= 1; dc++) {
        if (r + dr < 0 || r + dr >= R || c + dc < 0 || c + dc >= C) continue;
        char x = b[(r + dr) * C + c + dc];
        if (x == 'o' || x == 'O') total++;
    }
    return total;
}
int main(int argc, char **argv) {
    int T, D; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &R, &C, &T, &D);
    char *b = malloc(R * C), *copy = malloc(R * C);
    for (int i = 0; i < R * C; i++) fscanf(f, " %c", b + i);
    for (int t = 0; t <= T; t++) {
        if (t < (D + 1) / 2 || t > T - D / 2) { printf("Step %2d ----------\n", t); for (int r = 0; r < R; r++) printf("[%.*s]\n", C, b + r * C); }
        memcpy(copy, b, R * C);
        for (int i = 0; i < R * C; i++) {
            int n = count(copy, i / C, i % C);
            if (n < 2 || n > 3) b[i] = strchr("O:", b[i]) ? ':' : '.';
            if (n == 3) b[i] = strchr("O:", b[i]) ? 'O' : 'o';
        }
    }
}
