/* Sample Student 95
 * Pledged. This assignment is entirely my own work. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void generate(long size, long seed, double fraction, int world[size][size]) {
    for (long a = 0; a < size; a++)
        for (long b = 0; b < size; b++) {
            double draw = rand();
            world[a][b] = draw / RAND_MAX < fraction;
        }
}

/* tens hold the neighbors, ones hold the cell */
void step(long size, int world[size][size]) {
    for (long a = 0; a < size; a++)
        for (long b = 0; b < size; b++)
            for (long y = a - 1; y <= a + 1; y++)
                for (long x = b - 1; x <= b + 1; x++)
                    if (y >= 0 && y < size && x >= 0 && x < size && (y - a || x - b)) world[a][b] += world[y][x] % 10 * 10;
    for (long a = 0; a < size; a++)
        for (long b = 0; b < size; b++) world[a][b] = world[a][b] == 21 || world[a][b] / 10 == 3;
}

int main(int argc, char *argv[]) {
    long size = atol(argv[1]);
    int world[size][size];
    generate(size, atol(argv[2]), atof(argv[3]), world);
    for (int done = 0; done <= atoi(argv[4]); done++) {
        int found = 0;
        if (done > 0) step(size, world);
        for (long z = 0; z < size * size; z++) found += world[z / size][z % size];
        double ratio = found / (double) size / size;
        if (done > 0) printf("%d live cells after step %d (fraction %f)\n", found, done, ratio);
        else printf("%d live cells at start (fraction %f)\n", found, ratio);
        if (argc != 6 || strcmp(argv[5], "print") != 0) continue;
        if (done > 0) printf("Board after step %d:\n", done);
        else printf("Initial board:\n");
        for (long z = 1; z <= size * size; z++) printf("%c %s", world[(z - 1) / size][(z - 1) % size] ? '1' : '.', z % size ? "" : "\n");
        printf("\n");
    }
    return 0;
}
