/*
 * Sample Student 76, CSCI 1312, Homework 9 (2)
 * Honor Code: pledged.
 * I got help from an outside source, the Wikipedia article on the game.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long whole(const char *text) {
    char *rest;
    long value = strtol(text, &rest, 10);
    if (*rest != '\0') { printf("not a number: %s\n", text); exit(EXIT_FAILURE); }
    return value;
}

void report(long n, bool b[n][n], long step, bool print) {
    long live = 0;
    for (long i = 0; i < n * n; ++i) live += b[i / n][i % n];
    if (step == 0) printf("%ld live cells at start", live);
    else printf("%ld live cells after step %ld", live, step);
    printf(" (fraction %f)\n", (double) live / (n * n));
    if (!print) return;
    if (step == 0) printf("Initial board:\n");
    else printf("Board after step %ld:\n", step);
    for (long r = 0; r < n; ++r) {
        for (long c = 0; c < n; ++c) printf("%c ", b[r][c] ? '1' : '.');
        putchar('\n');
    }
    putchar('\n');
}

void update(long n, bool b[n][n]) {
    int count[n + 2][n + 2];
    memset(count, 0, sizeof count);
    for (long r = 0; r < n; ++r)
        for (long c = 0; c < n; ++c)
            for (int k = 0; k < 9; ++k)
                if (k != 4) count[r + k / 3][c + k % 3] += b[r][c];
    for (long r = 0; r < n; ++r)
        for (long c = 0; c < n; ++c) b[r][c] = count[r + 1][c + 1] == 3 || (b[r][c] && count[r + 1][c + 1] == 2);
}

int main(int argc, char *argv[]) {
    if (argc < 5 || argc > 6) { printf("usage: %s size seed fraction steps [print]\n", argv[0]); return EXIT_FAILURE; }
    long n = whole(argv[1]), steps = whole(argv[4]);
    double fraction = strtod(argv[3], NULL);
    bool print = argc == 6 && strcmp(argv[5], "print") == 0, b[n][n];
    srand(whole(argv[2]));
    for (long r = 0; r < n; ++r)
        for (long c = 0; c < n; ++c) b[r][c] = (double) rand() / RAND_MAX < fraction;
    report(n, b, 0, print);
    for (long s = 1; s <= steps; ++s) {
        update(n, b);
        report(n, b, s, print);
    }
    return EXIT_SUCCESS;
}
