/* On my honor, pledged. No collaboration. */
#include <stdio.h>
#include <stdlib.h>
void report(int n, int b[n][n], int s, int print) {
    int t = 0;
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) t += b[i][j];
    printf("\nSTEP %d\n  Live cells: %d\n  Fraction:   %lf\n", s, t, (double)t / n / n);
    for (int i = 0; print && i < n; i++, puts("")) for (int j = 0; j < n; j++) putchar(b[i][j] ? '1' : '.');
}
int main(int argc, char **argv) {
    int n = atoi(argv[1]), steps = atoi(argv[4]), b[n][n], k[n][n]; long seed = atol(argv[2]); double f = atof(argv[3]);
    printf("size = %d, seed = %ld, fraction = %f, steps = %d\n", n, seed, f, steps);
    srand(seed);
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) b[i][j] = (double)rand() / RAND_MAX < f;
    report(n, b, 0, argc > 5);
    for (int s = 1; s <= steps; s++) {
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {
            k[i][j] = -b[i][j];
            for (int y = i - (i > 0); y <= i + (i < n - 1); y++) for (int x = j - (j > 0); x <= j + (j < n - 1); x++) k[i][j] += b[y][x];
        }
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) b[i][j] = k[i][j] == 3 || (k[i][j] == 2 && b[i][j]);
        report(n, b, s, argc > 5);
    }
}
