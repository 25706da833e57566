// Sample Student 6
#include <stdio.h>
#include <stdlib.h>

int R, C;

char **rowsOf(void) {
    char **b = malloc(R * sizeof *b);
    for (int i = 0; i < R; i++) b[i] = malloc(C);
    return b;
}

int crowd(char **b, int i, int j) {
    int total = 0;
    for (int y = i - 1; y <= i + 1; y++) {
        if (y < 0 || y >= R) continue;
        for (int x = j - 1; x <= j + 1; x++)
            if (x >= 0 && x < C && (x != j || y != i)) total += b[y][x] == 'o' || b[y][x] == 'O';
    }
    return total;
}

int main(int argc, char **argv) {
    int end, count;
    FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &R, &C, &end, &count);
    char **b = rowsOf();
    for (int i = 0; i < R; i++) {
        for (int j = 0; j < C; j++) fscanf(f, " %c", &b[i][j]);
        b[i][C] = '\0';
    }
    for (int t = 0; t <= end; t++) {
        if (t < count - count / 2 || t > end - count / 2) {
            printf("Generation %d\n", t);
            for (int i = 0; i < R; i++) printf("%.*s\n", C, b[i]);
            printf("\n");
        }
        char **n = rowsOf();
        for (int i = 0; i < R; i++)
            for (int j = 0; j < C; j++) {
                const char *look = b[i][j] == ':' || b[i][j] == 'O' ? ":O" : ".o";
                int k = crowd(b, i, j);
                n[i][j] = k == 2 ? b[i][j] : look[k == 3];
            }
        b = n;
    }
}
