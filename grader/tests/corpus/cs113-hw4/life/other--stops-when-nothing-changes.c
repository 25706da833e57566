/* Sample Student 30 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
    int h, w, T, D, moving = 1; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &h, &w, &T, &D);
    char (*a)[w + 2] = calloc(h + 2, w + 2), (*o)[w + 2] = calloc(h + 2, w + 2);
    for (int y = 1; y <= h; y++) fscanf(f, "%s", a[y] + 1);
    for (int t = 0; t <= T && moving; t++) {
        if (t < (D + 1) / 2 || t > T - D / 2) { printf("Generation %d of %d\n", t, T); for (int y = 1; y <= h; y++) puts(a[y] + 1); puts(""); }
        memcpy(o, a, (h + 2) * (w + 2));
        for (int y = 1; y <= h; y++) for (int x = 1; x <= w; x++) {
            int n = 0;
            for (int k = 0; k < 9; k++) n += k != 4 && o[y + k / 3 - 1][x + k % 3 - 1] >= 'O';
            if (n != 2) a[y][x] = strchr(":O", a[y][x]) ? ":O"[n == 3] : ".o"[n == 3];
        }
        moving = memcmp(o, a, (h + 2) * (w + 2));
    }
    printf("Finished %d rounds.\n", T);
}
