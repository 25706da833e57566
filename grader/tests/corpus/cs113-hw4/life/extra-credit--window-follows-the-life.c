// Sample Student 61. Life moves one square a round at most, so I reserve that much on every side.
#include <stdio.h>
#include <stdlib.h>

struct box { int t, b, l, r; };

static void include(struct box *v, int y, int x) {
  if (y - 1 < v->t) v->t = y - 1;
  if (y + 1 > v->b) v->b = y + 1;
  if (x - 1 < v->l) v->l = x - 1;
  if (x + 1 > v->r) v->r = x + 1;
}

int main(int argc, char *argv[]) {
  int rows, cols, T, D, hy = 0, hx = 0;
  FILE *fp = fopen(argv[1], "r");
  if (fp == NULL || fscanf(fp, "%d %d %d %d", &rows, &cols, &T, &D) != 4) return 1;
  const int m = T + 3;
  char (*u)[cols + 2 * m] = calloc(rows + 2 * m, sizeof *u);
  struct box view = {m + rows / 2, m + rows / 2, m + cols / 2, m + cols / 2};
  for (int y = m; y < m + rows; y++)
    for (int x = m; x < m + cols; x++) {
      char c;
      fscanf(fp, " %c", &c);
      if (c != '.') include(&view, y, x);
      if (c == 'o' || c == 'O') u[y][x] = 1;
      if (c == ':' || c == 'O') hy = y, hx = x;
    }
  for (int t = 0;; t++) {
    if (t < (D + 1) / 2 || T - t < D / 2) {
      printf("[t = %2d]\n", t);
      for (int y = view.t; y <= view.b; y++, putchar('\n'))
        for (int x = view.l; x <= view.r; x++) putchar(".o:O"[u[y][x] + (y == hy && x == hx ? 2 : 0)]);
      putchar('\n');
    }
    if (t == T) return 0;
    struct box v = view;
    for (int y = v.t; y <= v.b; y++)
      for (int x = v.l; x <= v.r; x++) {
        int n = 0;
        for (int k = 0; k < 9; k++) n += k != 4 && (u[y + k / 3 - 1][x + k % 3 - 1] & 1);
        if (n == 3 || (n == 2 && u[y][x])) u[y][x] |= 2, include(&view, y, x);
      }
    for (int y = v.t; y <= v.b; y++)
      for (int x = v.l; x <= v.r; x++) u[y][x] >>= 1;
  }
}
