// Sample Student 27
#include <stdio.h>
#include <stdlib.h>
int prev(int i, int n) { return i == 0 ? n - 1 : i - 1; }
int next(int i, int n) { return i == n - 1 ? 0 : i + 1; }
int main(int argc, char **argv) {
  int h, w, T, D, hb = -1; char s; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d%d%d%d", &h, &w, &T, &D);
  int (*g)[h][w] = malloc(2 * sizeof *g);
  for (int i = 0; i < h * w; i++) { fscanf(f, " %c", &s); g[0][i / w][i % w] = s == 'o' || s == 'O'; if (s == 'O' || s == ':') hb = i; }
  for (int t = 0; t <= T; t++) {
    int (*a)[w] = g[t % 2], say = t < D / 2 || t > T - (D + 1) / 2, pop = 0;
    if (say) printf("gen%d\n", t);
    for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {
      int u = prev(y, h), d = next(y, h), l = prev(x, w), r = next(x, w);
      int n = a[u][l] + a[u][x] + a[u][r] + a[y][l] + a[y][r] + a[d][l] + a[d][x] + a[d][r];
      g[!(t % 2)][y][x] = n == 3 || (n == 2 && a[y][x]);
      pop += a[y][x];
      if (say) printf(x == w - 1 ? "%c\n" : "%c", (y * w + x == hb ? ":O" : ".o")[a[y][x]]);
    }
    if (say) printf("%d cells alive\n\n", pop);
  }
}
