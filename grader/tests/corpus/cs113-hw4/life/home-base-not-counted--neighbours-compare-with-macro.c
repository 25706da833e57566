// Sample Student 17
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define ALIVE 'o'
#define DEAD '.'
#define HALIVE 'O'
#define HDEAD ':'
int main(int argc, char *argv[]) {
    int r, c, s, d; FILE *fp = fopen(argv[1], "r");
    fscanf(fp, "%d %d %d %d", &r, &c, &s, &d);
    int w = c + 2, off[] = {-w - 1, -w, -w + 1, -1, 1, w - 1, w, w + 1};
    char *a = calloc(r + 2, w), *b = calloc(r + 2, w);
    for (int i = 1; i <= r; i++) fscanf(fp, "%s", a + i * w + 1);
    for (int t = 0; t <= s; t++) {
        if (t < (d + 1) / 2 || t > s - d / 2) {
            printf("Round %d:\n", t);
            for (int i = 1; i <= r; i++) puts(a + i * w + 1);
            puts("- - - - -");
        }
        memcpy(b, a, (r + 2) * w);
        for (int p = w; p < (r + 1) * w; p++) {
            int n = 0;
            if (!b[p]) continue;
            for (int k = 0; k < 8; k++) if (b[p + off[k]] == ALIVE) n++;
            switch (b[p]) {
            case ALIVE: if (n < 2 || n > 3) a[p] = DEAD; break;
            case HALIVE: if (n < 2 || n > 3) a[p] = HDEAD; break;
            case DEAD: if (n == 3) a[p] = ALIVE; break;
            case HDEAD: if (n == 3) a[p] = HALIVE; break;
            }
        }
    }
}
