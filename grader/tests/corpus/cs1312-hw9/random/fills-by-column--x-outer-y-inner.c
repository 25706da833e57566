/* Sample Student 65. Pledged. This assignment is entirely my own work. */
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    char (*m)[n + 2] = calloc(n + 2, n + 2);
    srand(atol(argv[2]));
    for (int x = 1; x <= n; x++) for (int y = 1; y <= n; y++) m[x][y] = (double)rand() / RAND_MAX < atof(argv[3]);
    for (int s = 0; s <= atoi(argv[4]); s++) {
        char (*z)[n + 2] = calloc(n + 2, n + 2); int total = 0;
        for (int x = 1; x <= n; x++) for (int y = 1; y <= n; y++) {
            int k = m[x-1][y-1] + m[x][y-1] + m[x+1][y-1] + m[x-1][y] + m[x+1][y] + m[x-1][y+1] + m[x][y+1] + m[x+1][y+1];
            z[x][y] = k == 3 || (k == 2 && m[x][y]); total += m[x][y];
        }
        printf("Step %d: %d alive, fraction %f\n", s, total, (double)total / n / n);
        if (argc == 6) { for (int y = 1; y <= n; y++) { for (int x = 1; x <= n; x++) printf("%c ", m[x][y] ? '1' : '.'); puts(""); } puts(""); }
        free(m); m = z;
    }
}
