// Sample Student -- one bit per cell, since I wanted to try bit operators
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { size_t h, w; uint8_t *bits; } lifeBoardT;

static void *xcalloc(size_t n) { void *p = calloc(n, 1); if (!p) abort(); return p; }
static lifeBoardT make(size_t h, size_t w) { return (lifeBoardT){h, w, xcalloc(h * w / 8 + 1)}; }
static void set(lifeBoardT *b, size_t i) { b->bits[i >> 3] |= 1 << (i & 7); }
static int get(const lifeBoardT *b, size_t y, size_t x) {
  if (y >= b->h || x >= b->w) return 0;
  size_t i = y * b->w + x;
  return b->bits[i >> 3] >> (i & 7) & 1;
}

int main(int argc, char **argv) {
  if (argc != 2 || !freopen(argv[1], "r", stdin)) return 1;
  size_t h, w, base = SIZE_MAX;
  long end, count;
  scanf("%zu%zu%ld%ld", &h, &w, &end, &count);
  lifeBoardT cur = make(h, w);
  for (size_t i = 0; i < h * w; i++) {
    char c;
    scanf(" %c", &c);
    if ((c | 32) == 'o') set(&cur, i);
    if (c == 'O' || c == ':') base = i;
  }
  for (long t = 0; t <= end; t++) {
    int visible = count >= end || t < count / 2 || t > end - (count + 1) / 2;
    if (visible) printf("[%zux%zu] gen %03ld/%03ld\n", h, w, t, end);
    lifeBoardT nx = make(h, w);
    for (size_t y = 0; y < h; y++) {
      for (size_t x = 0; x < w; x++) {
        int me = get(&cur, y, x), n = -me;
        for (int k = 0; k < 9; k++) n += get(&cur, y + k / 3 - 1, x + k % 3 - 1);
        if (n == 3 || n + me == 3) set(&nx, y * w + x);
        if (visible) putchar(".o:O"[me + 2 * (y * w + x == base)]);
      }
      if (visible) putchar('\n');
    }
    if (visible) puts("________________________________________");
    free(cur.bits);
    cur = nx;
  }
  free(cur.bits);
}
