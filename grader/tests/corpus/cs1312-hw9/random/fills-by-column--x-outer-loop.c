/* Sample Student H. Pledged. I worked alone. */
#include <stdio.h>
#include <stdlib.h>
char m[2][302][302];
int main(int argc, char **argv) {
    int size = atoi(argv[1]), x, y, cur = 0;
    srand(atol(argv[2]));
    for (x = 1; x <= size; x++) for (y = 1; y <= size; y++) m[0][x][y] = rand() / (double)RAND_MAX < atof(argv[3]);
    for (int t = 0; t <= atoi(argv[4]); t++, cur = !cur) {
        int total = 0;
        for (x = 1; x <= size; x++) for (y = 1; y <= size; y++) {
            int k = 0; total += m[cur][x][y];
            for (int d = 0; d < 9; d++) k += d == 4 ? 0 : m[cur][x + d % 3 - 1][y + d / 3 - 1];
            m[!cur][x][y] = k == 3 || (k == 2 && m[cur][x][y]);
        }
        printf("t=%d live=%d frac=%f\n", t, total, total / (double)(size * size));
        if (argc == 6) for (y = 1; y <= size; y++, puts("")) for (x = 1; x <= size; x++) printf(m[cur][x][y] ? "1 " : ". ");
    }
}
