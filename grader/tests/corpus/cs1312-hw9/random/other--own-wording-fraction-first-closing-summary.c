// "Pledged." I got help from the textbook only; otherwise my own work.
#include <stdio.h>
#include <stdlib.h>
int main(int c, char **v) {
  int n = atoi(v[1]), w = n + 2, T = atoi(v[4]), pop; char *a = calloc(w, w), *b = calloc(w, w), *t;
  srand(atol(v[2]));
  for (int i = 0; i < n * n; i++) a[(i / n + 1) * w + i % n + 1] = rand() / (RAND_MAX * 1.0) < atof(v[3]);
  for (int s = 0; s <= T; s++) {
    pop = 0;
    for (int i = 0; i < w * w; i++) pop += a[i];
    printf("fraction=%.6f, population=%d ", pop / (1.0 * n * n), pop);
    if (s) printf("after round #%d.\n", s); else puts("initially.");
    for (int i = 0; i < n * n; i++) {
      char *p = a + (i / n + 1) * w + i % n + 1;
      int k = p[-w-1] + p[-w] + p[1-w] + p[-1] + p[1] + p[w-1] + p[w] + p[w+1];
      b[p - a] = k == 3 || (k == 2 && *p);
      if (c > 5) printf(" %c%s", *p ? '1' : '.', i % n == n - 1 ? "\n" : "");
    }
    t = a; a = b; b = t;
  }
  printf("Finished %d rounds with %d survivors.\n", T, pop);
}
