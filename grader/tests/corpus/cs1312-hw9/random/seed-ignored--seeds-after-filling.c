// Sample Student 67. Pledged. Entirely my own work.
#include <stdio.h>
#include <stdlib.h>
int *generate(long n, double f) { int *b = malloc(n * n * sizeof(int)); for (long i = 0; i < n * n; i++) b[i] = rand() / (double)RAND_MAX < f; return b; }
int main(int argc, char **argv) {
    long n = atol(argv[1]), seed = atol(argv[2]), steps = atol(argv[4]);
    int *b = generate(n, atof(argv[3]));
    srand(seed);
    for (long s = 0; s <= steps; s++) {
        int *u = calloc(n * n, sizeof(int)); long live = 0;
        for (long i = 0; i < n * n; i++) if (b[i]) {
            live++;
            for (long r = i / n - 1; r < i / n + 2; r++) for (long c = i % n - 1; c < i % n + 2; c++) if (r >= 0 && r < n && c >= 0 && c < n) u[r * n + c]++;
        }
        if (s) printf("%ld live cells after step %ld", live, s); else printf("%ld live cells at start", live);
        printf(" (fraction %f)\n", live / (1.0 * n * n));
        if (argc == 6) {
            if (s) printf("Board after step %ld:\n", s); else puts("Initial board:");
            for (long i = 0; i < n * n; i++) printf(i % n == n - 1 ? "%c \n" : "%c ", b[i] ? '1' : '.');
            puts("");
        }
        for (long i = 0; i < n * n; i++) b[i] = u[i] == 3 || (u[i] == 4 && b[i]);
        free(u);
    }
}
