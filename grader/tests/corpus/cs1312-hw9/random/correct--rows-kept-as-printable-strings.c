//////////////////////////////////////////////
// Sample Student
// Pledged!
// Didn't work with anybody or get any help.
//////////////////////////////////////////////
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long n, pitch;

// the board is kept exactly the way it gets printed
char *spot(char *pic, long r, long c) { return pic + r * pitch + 2 * c; }
int lit(char *pic, long r, long c) { return r >= 0 && c >= 0 && r < n && c < n && *spot(pic, r, c) == '1'; }
long ones(char *pic) { long k = 0; while (*pic) k += *pic++ == '1'; return k; }

int main(int argc, char *argv[]) {
    long seed, steps;
    double frac;
    if (argc < 5 || sscanf(argv[1], "%ld", &n) + sscanf(argv[2], "%ld", &seed)
            + sscanf(argv[3], "%lf", &frac) + sscanf(argv[4], "%ld", &steps) != 4) {
        puts("Bad arguments");
        return 1;
    }
    int print = argc >= 6 && strncmp(argv[5], "print", 6) == 0;
    pitch = 2 * n + 1;
    char *pic = memset(calloc(n * pitch + 1, 1), ' ', n * pitch);
    srand(seed);
    for (long r = 0; r < n; r++) {
        for (long c = 0; c < n; c++) *spot(pic, r, c) = (rand() * 1.0 / RAND_MAX < frac) ? '1' : '.';
        *spot(pic, r, n) = '\n';
    }
    printf("%li live cells at start (fraction %8.6f)\n", ones(pic), (double)ones(pic) / (n * n));
    if (print) printf("Initial board:\n%s\n", pic);
    long s = 0;
    while (s++ < steps) {
        char *old = strdup(pic);
        for (long r = 0; r < n; r++)
            for (long c = 0; c < n; c++) {
                int k = lit(old, r, c - 1) + lit(old, r, c + 1);
                for (int d = -1; d < 2; d++) k += lit(old, r - 1, c + d) + lit(old, r + 1, c + d);
                if (k != 2) *spot(pic, r, c) = k == 3 ? '1' : '.';
            }
        free(old);
        printf("%li live cells after step %li (fraction %8.6f)\n", ones(pic), s, (double)ones(pic) / (n * n));
        if (print) printf("Board after step %li:\n%s\n", s, pic);
    }
    return 0;
}
