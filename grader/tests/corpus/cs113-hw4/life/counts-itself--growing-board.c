#include <stdio.h>
#include <stdlib.h>
int h, w; char *g;
char at(int y, int x) { return y < 0 || x < 0 || y >= h || x >= w ? '.' : g[y * w + x]; }
int living(int y, int x) { return at(y, x) == 'o' || at(y, x) == 'O'; }
int main(int argc, char **argv) {
  int T, D; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &h, &w, &T, &D); g = malloc(h * w);
  for (int i = 0; i < h * w; i++) fscanf(f, " %c", g + i);
  for (int t = 0; t <= T; t++) {
    if (t < (D + 1) / 2 || t > T - D / 2) {
      printf("\n<< time %d >>\n", t);
      for (int y = 0; y < h; y++) printf("%.*s\n", w, g + y * w);
    }
    int e = 0;
    for (int i = 0; i < h + w; i++) e |= living(i, 0) | living(i, w - 1) | living(0, i) | living(h - 1, i);
    char *z = malloc((h + 2 * e) * (w + 2 * e)), *p = z;
    for (int y = -e; y < h + e; y++) for (int x = -e; x < w + e; x++) {
      int nbrs = 0;
      for (int i = -1; i <= 1; i++) for (int j = -1; j <= 1; j++) nbrs += living(y + i, x + j);
      int ok = nbrs == 3 || (nbrs == 2 && living(y, x));
      *p++ = at(y, x) == 'O' || at(y, x) == ':' ? ":O"[ok] : ".o"[ok];
    }
    free(g); g = z; h += 2 * e; w += 2 * e;
  }
}
