/**
 * @file    game-of-life-random.c
 * @author  Sample Student
 *
 * Honor code: "pledged"
 * Help: Sample Tutor explained strtol to me.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct options { long size, seed, steps; double fraction; int print; };

static void quit(const char *why) { fprintf(stderr, "error: %s\n", why); exit(EXIT_FAILURE); }

static long whole(const char *text)
{
    char *rest;
    long v = strtol(text, &rest, 10);
    if (rest == text || *rest != '\0') quit("expected a whole number");
    return v;
}

static int **grid(long n)
{
    int **g = malloc(n * sizeof *g);
    for (long i = 0; i < n; i++) g[i] = calloc(n, sizeof **g);
    return g;
}

static void evolve(int **g, int **tally, long n)
{
    for (long i = 0; i < n; i++) memset(tally[i], 0, n * sizeof(int));
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            for (int d = 0; g[i][j] && d < 9; d++) {
                long y = i + d / 3 - 1, x = j + d % 3 - 1;
                if (d != 4 && y >= 0 && y < n && x >= 0 && x < n) tally[y][x]++;
            }
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            if (tally[i][j] != 2) g[i][j] = tally[i][j] == 3;
}

static long census(int **g, long n)
{
    long total = 0;
    for (long i = 0; i < n * n; i++) total += g[i / n][i % n];
    return total;
}

static void draw(int **g, long n)
{
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) printf("%c%c", g[i][j] ? '1' : '.', j + 1 < n ? ' ' : '\n');
    putchar('\n');
}

int main(int argc, char *argv[])
{
    if (argc != 5 && argc != 6) quit("size seed fraction steps [print]");
    if (argc == 6 && strcmp(argv[5], "print") != 0) quit("last argument must be print");
    struct options o = { whole(argv[1]), whole(argv[2]), whole(argv[4]), strtod(argv[3], NULL), argc == 6 };
    if (o.size < 1 || o.steps < 0 || o.fraction < 0 || o.fraction > 1) quit("value out of range");

    int **g = grid(o.size), **tally = grid(o.size);
    double cells = o.size * o.size;
    srand(o.seed);
    for (long i = 0; i < o.size; i++)
        for (long j = 0; j < o.size; j++) {
            double r = rand();
            g[i][j] = r / RAND_MAX >= o.fraction ? 0 : 1;
        }
    printf("%ld live cells at start (fraction %lf)\n", census(g, o.size), census(g, o.size) / cells);
    if (o.print) { puts("Initial board:"); draw(g, o.size); }
    for (long s = 1; s <= o.steps; s++) {
        evolve(g, tally, o.size);
        printf("%ld live cells after step %ld (fraction %lf)\n", census(g, o.size), s, census(g, o.size) / cells);
        if (o.print) { printf("Board after step %ld:\n", s); draw(g, o.size); }
    }
    return EXIT_SUCCESS;
}
