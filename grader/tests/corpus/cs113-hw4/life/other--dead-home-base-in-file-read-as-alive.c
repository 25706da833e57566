// Sample Student
#include <stdio.h>
#include <stdlib.h>

typedef struct { int r, c, hr, hc; int **m; } board;

int **alloc2d(int r, int c) {
    int **m = malloc((r + 2) * sizeof(int *));
    for (int i = 0; i < r + 2; i++) m[i] = calloc(c + 2, sizeof(int));
    return m;
}

void load(FILE *f, board *b) {
    b->m = alloc2d(b->r, b->c);
    b->hr = b->hc = 0;
    for (int i = 1; i <= b->r; i++)
        for (int j = 1; j <= b->c; j++) {
            char x;
            fscanf(f, " %c", &x);
            switch (x) {
            case ':':
            case 'O': b->hr = i; b->hc = j;
            case 'o': b->m[i][j] = 1;
            }
        }
}

int main(int argc, char **argv) {
    board b;
    int n, d;
    FILE *f = fopen(argv[1], "r");
    if (!f) return 1;
    fscanf(f, "%d %d %d %d", &b.r, &b.c, &n, &d);
    load(f, &b);
    int **spare = alloc2d(b.r, b.c);
    for (int t = 0; t <= n; t++) {
        if (t < (d + 1) / 2 || t > n - d / 2) {
            printf("Round %d:\n", t);
            for (int i = 1; i <= b.r; i++, putchar('\n'))
                for (int j = 1; j <= b.c; j++)
                    putchar(i == b.hr && j == b.hc ? (b.m[i][j] ? 'O' : ':') : (b.m[i][j] ? 'o' : '.'));
            putchar('\n');
        }
        int **m = b.m;
        for (int i = 1; i <= b.r; i++)
            for (int j = 1; j <= b.c; j++) {
                int s = m[i-1][j-1] + m[i-1][j] + m[i-1][j+1] + m[i][j-1] + m[i][j+1] + m[i+1][j-1] + m[i+1][j] + m[i+1][j+1];
                spare[i][j] = s == 3 || (s == 2 && m[i][j]);
            }
        b.m = spare;
        spare = m;
    }
}
