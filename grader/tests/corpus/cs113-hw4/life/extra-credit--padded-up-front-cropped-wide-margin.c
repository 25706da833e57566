/* Sample Student 12. Life moves one square a round at most, so leave that much room. */
#include "genlib.h"
#define EACH(v, a, b) for (int v = (a); v <= (b); v++)
int main(int argc, string argv[]) {
  int h, w, T, D, hy = 0, hx = 0; char q;
  FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &h, &w, &T, &D);
  int P = T + 4, y0 = P, y1 = P + h - 1, x0 = P, x1 = P + w - 1;
  char (*u)[w + 2 * P] = calloc(h + 2 * P, w + 2 * P);
  EACH(y, y0, y1) EACH(x, x0, x1) { fscanf(f, " %c", &q); u[y][x] = q == 'o' || q == 'O'; if (q == 'O' || q == ':') hy = y, hx = x; }
  EACH(t, 0, T) {
    int a = 1 << 30, b = 0, c = 1 << 30, d = 0;
    EACH(y, y0 - 1, y1 + 1) EACH(x, x0 - 1, x1 + 1) if (u[y][x] || (y == hy && x == hx)) { if (y < a) a = y; if (y > b) b = y; if (x < c) c = x; if (x > d) d = x; }
    if (b) y0 = a, y1 = b, x0 = c, x1 = d;
    if (t < D / 2 || t > T - (D + 1) / 2) {
      printf("=== %d/%d === top left is (%d,%d)\n", t, T, y0 - 2 - P, x0 - 2 - P);
      EACH(y, y0 - 2, y1 + 2) { EACH(x, x0 - 2, x1 + 2) printf("%c ", (y == hy && x == hx ? ":O" : ".o")[u[y][x]]); puts(""); }
    }
    EACH(y, y0 - 1, y1 + 1) EACH(x, x0 - 1, x1 + 1) {
      int n = 0;
      EACH(i, -1, 1) EACH(j, -1, 1) if (i || j) n += u[y + i][x + j] & 1;
      if (n == 3 || (n == 2 && u[y][x])) u[y][x] += 2;
    }
    EACH(y, y0 - 1, y1 + 1) EACH(x, x0 - 1, x1 + 1) u[y][x] /= 2;
  }
}
