// Sample Student. Pledged. I did this on my own.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int chance(int percent) { return 100.0 * rand() / RAND_MAX < percent; }

int total(int n, char g[][n + 2]) {
    int t = 0;
    for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) t += g[i][j];
    return t;
}

void picture(int n, char g[][n + 2]) {
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= n; j++) printf("%s", g[i][j] ? "1 " : ". ");
        printf("\n");
    }
    printf("\n");
}

int main(int argc, char *argv[]) {
    if (argc < 5) return 1;
    int n = atoi(argv[1]), percent = strtod(argv[3], NULL) * 100, steps = atoi(argv[4]);
    int p = argc == 6 && !strcmp(argv[5], "print");
    char g[n + 2][n + 2], o[n + 2][n + 2];
    memset(g, 0, sizeof(g));
    srand(strtol(argv[2], NULL, 10));
    for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) g[i][j] = chance(percent);
    printf("%d live cells at start (fraction %f)\n", total(n, g), total(n, g) / (double)(n * n));
    if (p) { printf("Initial board:\n"); picture(n, g); }
    for (int s = 1; s <= steps; s++) {
        memcpy(o, g, sizeof(g));
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++) {
                int k = o[i][j-1] + o[i][j+1];
                for (int x = j - 1; x <= j + 1; x++) k += o[i-1][x] + o[i+1][x];
                g[i][j] = k == 3 || (k == 2 && o[i][j]);
            }
        printf("%d live cells after step %d (fraction %f)\n", total(n, g), s, total(n, g) / (double)(n * n));
        if (p) { printf("Board after step %d:\n", s); picture(n, g); }
    }
    return 0;
}
