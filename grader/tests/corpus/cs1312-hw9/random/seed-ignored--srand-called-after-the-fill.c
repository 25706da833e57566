/*
 * Sample Student -- pledged
 * I got help with this assignment from ACM tutoring.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { long n; bool *c; } life_t;

life_t random_life(long n, double p)
{
    life_t g = { n, malloc(n * n) };
    for (bool *q = g.c; q < g.c + n * n; ++q) *q = (double) rand() / RAND_MAX < p;
    return g;
}

life_t successor(life_t g)
{
    life_t h = { g.n, malloc(g.n * g.n) };
    for (long i = 0; i < g.n * g.n; ++i) {
        int k = 0;
        for (long r = i / g.n - 1; r <= i / g.n + 1; ++r)
            for (long c = i % g.n - 1; c <= i % g.n + 1; ++c)
                if (r >= 0 && r < g.n && c >= 0 && c < g.n && r * g.n + c != i) k += g.c[r * g.n + c];
        h.c[i] = g.c[i] ? k == 2 || k == 3 : k == 3;
    }
    free(g.c);
    return h;
}

void describe(life_t g, long step, bool board)
{
    long live = 0, all = g.n * g.n;
    for (long i = 0; i < all; ++i) live += g.c[i];
    if (step > 0) printf("%ld live cells after step %ld (fraction %f)\n", live, step, (double) live / all);
    else printf("%ld live cells at start (fraction %f)\n", live, (double) live / all);
    if (board) {
        step > 0 ? printf("Board after step %ld:\n", step) : printf("Initial board:\n");
        for (long i = 1; i <= all; ++i) printf(i % g.n ? "%c " : "%c \n", g.c[i - 1] ? '1' : '.');
        printf("\n");
    }
}

int main(int argc, char *argv[])
{
    if (argc < 5) return EXIT_FAILURE;
    life_t g = random_life(strtol(argv[1], NULL, 10), strtod(argv[3], NULL));
    long seed = strtol(argv[2], NULL, 10);
    long steps = strtol(argv[4], NULL, 10);
    srand(seed);
    for (long s = 0; s <= steps; ++s, g = successor(g))
        describe(g, s, argc == 6 && strcmp(argv[5], "print") == 0);
    return EXIT_SUCCESS;
}
