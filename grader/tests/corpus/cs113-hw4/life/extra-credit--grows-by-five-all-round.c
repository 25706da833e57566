/************************************************
 * Sample Student                               *
 * Life with the growing board (extra credit)   *
 ************************************************/
#include <stdio.h>
#include <stdlib.h>
#define CHUNK 5
enum { ALIVE = 1, HOME = 2, SOON = 4 };

static unsigned char **map;
static int tall, wide;

static unsigned char **new_map(int h, int w)
{
    unsigned char **m = calloc(h, sizeof(*m));
    while (h-- > 0)
        m[h] = calloc(w, 1);
    return m;
}

static int near_edge(void)
{
    int y, x;
    for (y = 0; y < tall; y++)
        for (x = 0; x < wide; x++)
            if ((map[y][x] & ALIVE) && (y < 2 || x < 2 || y > tall - 3 || x > wide - 3))
                return 1;
    return 0;
}

static void enlarge(void)
{
    unsigned char **m = new_map(tall + 2 * CHUNK, wide + 2 * CHUNK);
    int y, x;
    for (y = 0; y < tall; y++) {
        for (x = 0; x < wide; x++)
            m[y + CHUNK][x + CHUNK] = map[y][x];
        free(map[y]);
    }
    free(map);
    map = m;
    tall += 2 * CHUNK;
    wide += 2 * CHUNK;
}

static void generation(void)
{
    int y, x, k, n;
    if (near_edge())
        enlarge();
    for (y = 1; y < tall - 1; y++)
        for (x = 1; x < wide - 1; x++) {
            for (n = k = 0; k < 9; k++)
                n += map[y + k / 3 - 1][x + k % 3 - 1] & ALIVE;
            if (n == 3 || n - (map[y][x] & ALIVE) == 3)
                map[y][x] |= SOON;
        }
    for (y = 0; y < tall; y++)
        for (x = 0; x < wide; x++)
            map[y][x] = (map[y][x] & HOME) | (map[y][x] >> 2);
}

int main(int argc, char **argv)
{
    FILE *fp;
    int len, out, t, y, x;
    char c;

    if (argc != 2 || (fp = fopen(argv[1], "r")) == 0)
        return 1;
    fscanf(fp, "%d %d %d %d", &tall, &wide, &len, &out);
    map = new_map(tall, wide);
    for (y = 0; y < tall; y++)
        for (x = 0; x < wide; x++) {
            fscanf(fp, " %c", &c);
            map[y][x] = c == 'o' ? ALIVE : c == ':' ? HOME : c == 'O' ? ALIVE | HOME : 0;
        }
    for (t = 0; t <= len; t++) {
        if (t > 0)
            generation();
        if (t >= (out + 1) / 2 && len - t >= out / 2)
            continue;
        printf("**********\n* Day %d\n* Size: %d x %d\n**********\n", t, tall, wide);
        for (y = 0; y < tall; y++) {
            for (x = 0; x < wide; x++)
                printf(x ? " %c" : "%c", ".o:O"[map[y][x]]);
            printf("\n");
        }
    }
    return 0;
}
