/*
 * Sample Student 63
 * Honor Code: Pledged.
 * Sample Student 64 and I talked through the neighbor counting together,
 * and I read the Wikipedia page on Life.
 */
#include <stdio.h>
long strtol(); double strtod(); int rand(); void srand(); void *calloc();
static double cutoff;
static int random(void) { return !(rand() >= cutoff); }
int main(int argc, char **argv) {
  int n = strtol(argv[1], NULL, 10), w = n + 2, last = strtol(argv[4], NULL, 10);
  char *a = calloc((size_t)w, (size_t)w), *b = calloc((size_t)w, (size_t)w), *t;
  cutoff = strtod(argv[3], NULL) * 2147483647;
  srand((unsigned)strtol(argv[2], NULL, 10));
  for (int x = 1; x <= n; x++) for (int y = 1; y <= n; y++) a[x * w + y] = random();
  for (int s = 0; s <= last; s++, t = a, a = b, b = t) {
    int k = 0;
    for (int i = 0; i < w * w; i++) k += a[i];
    printf("%d live cells ", k);
    if (s) printf("after step %d", s); else printf("at start");
    printf(" (fraction %.6lf)\n", 1.0 * k / (n * n));
    if (argv[5]) printf(s ? "Board after step %d:\n" : "Initial board:\n", s);
    for (int x = 1; x <= n; x++) for (int y = 1; y <= n; y++) {
      char *p = a + x * w + y;
      b[p - a] = ((p[-w-1] + p[-w] + p[-w+1] + p[-1] + p[1] + p[w-1] + p[w] + p[w+1]) | *p) == 3;
      if (argv[5]) printf("%c %s", *p ? '1' : '.', y < n ? "" : x < n ? "\n" : "\n\n");
    }
  }
  return 0;
}
