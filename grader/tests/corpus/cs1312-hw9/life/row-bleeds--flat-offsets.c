// Sample Student 41 (pledged). No collaboration.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void dump(const uint8_t *v, int w) {
    for (int i = 1; i <= w * w; i++) {
        printf("%c ", *v++ ? '1' : '.');
        if (i % w == 0) putchar('\n');
    }
    putchar('\n');
}

int main(int argc, const char *argv[]) {
    FILE *src = fopen(argv[1], "r");
    int w;
    if (!src || fscanf(src, "%d", &w) < 1) return EXIT_FAILURE;
    const int area = w * w, around[] = {-w - 1, -w, -w + 1, -1, 1, w - 1, w, w + 1};
    uint8_t cur[area], nxt[area];
    for (int i = 0; i < area; i++) { char t; fscanf(src, " %c", &t); cur[i] = t == '1'; }
    printf("Initial board:\n");
    dump(cur, w);
    for (int gen = 1, end = atoi(argv[2]); gen <= end; gen++) {
        for (int i = 0; i < area; i++) {
            int k = 0;
            for (int d = 0; d < 8; d++)
                if (i + around[d] >= 0 && i + around[d] < area) k += cur[i + around[d]];
            nxt[i] = (k | cur[i]) == 3;
        }
        for (int i = 0; i < area; i++) cur[i] = nxt[i];
        printf("Board after step %d:\n", gen);
        dump(cur, w);
    }
}
