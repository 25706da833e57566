/* Sample Student
 * Homework 9, problem 2
 * Pledged.
 * I provided help to Sample Roommate. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void report(long n, bool b[n][n], long step, bool verbose) {
    long live = 0;
    for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) if (b[i][j]) live++;
    float share = (float) live / (n * n);
    printf("%ld live cells ", live);
    if (step == 0) printf("at start"); else printf("after step %ld", step);
    printf(" (fraction %f)\n", share);
    if (!verbose) return;
    if (step == 0) printf("Initial board:\n"); else printf("Board after step %ld:\n", step);
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++) printf(b[i][j] ? "1 " : ". ");
        printf("\n");
    }
    printf("\n");
}

void update(long n, bool b[n][n]) {
    bool was[n][n];
    memcpy(was, b, sizeof was);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) {
            int k = 0;
            for (long y = i - 1; y <= i + 1; y++)
                for (long x = j - 1; x <= j + 1; x++)
                    if (y >= 0 && x >= 0 && y < n && x < n && !(y == i && x == j)) k += was[y][x];
            b[i][j] = k == 3 || (k == 2 && was[i][j]);
        }
}

int main(int argc, char *argv[]) {
    if (argc < 5 || argc > 6) { printf("usage: size seed fraction steps [print]\n"); return 1; }
    long n = strtol(argv[1], NULL, 10), steps = strtol(argv[4], NULL, 10);
    double want = strtod(argv[3], NULL);
    bool verbose = argc == 6 && strcmp(argv[5], "print") == 0;
    bool b[n][n];
    srand(strtol(argv[2], NULL, 10));
    for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) b[i][j] = rand() / (double) RAND_MAX < want;
    report(n, b, 0, verbose);
    for (long s = 1; s <= steps; s++) { update(n, b); report(n, b, s, verbose); }
    return 0;
}
