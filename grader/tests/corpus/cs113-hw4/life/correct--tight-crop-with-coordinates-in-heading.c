#include "genlib.h"
typedef struct { int rows, cols, homeR, homeC; bool **c; } lifeBoardT;
bool **Grid(int r, int c) { bool **g = NewArray(r, bool *); while (r--) g[r] = calloc(c, sizeof(bool)); return g; }
void Print(lifeBoardT *b, int t) {
  int top = b->rows, bot = -1, left = b->cols, right = -1, r, c;
  for (r = 0; r < b->rows; r++) for (c = 0; c < b->cols; c++)
    if (b->c[r][c] || (r == b->homeR && c == b->homeC)) {
      if (r < top) top = r; if (r > bot) bot = r; if (c < left) left = c; if (c > right) right = c;
    }
  if (bot < 0) top = bot = left = right = 0;
  printf("t=%d (rows %d-%d, columns %d-%d)\n", t, top, bot, left, right);
  for (r = top; r <= bot; r++) {
    for (c = left; c <= right; c++)
      if (r == b->homeR && c == b->homeC) putchar(b->c[r][c] ? 'O' : ':'); else putchar(b->c[r][c] ? 'o' : '.');
    putchar('\n');
  }
  printf("\n\n");
}
int main(int argc, string argv[]) {
  lifeBoardT b = {0, 0, -1, -1}; int T, D, t, r, c, i, j, n; char x; bool **g; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d%d%d%d", &b.rows, &b.cols, &T, &D); b.c = Grid(b.rows, b.cols);
  for (r = 0; r < b.rows; r++) for (c = 0; c < b.cols; c++) {
    fscanf(f, " %c", &x); b.c[r][c] = x == 'o' || x == 'O';
    if (x == 'O' || x == ':') { b.homeR = r; b.homeC = c; }
  }
  for (t = 0; t <= T; t++) {
    if (t < (D + 1) / 2 || t > T - D / 2) Print(&b, t);
    g = Grid(b.rows, b.cols);
    for (r = 0; r < b.rows; r++) for (c = 0; c < b.cols; c++) {
      n = 0;
      for (i = r ? r - 1 : 0; i <= r + 1 && i < b.rows; i++) for (j = c ? c - 1 : 0; j <= c + 1 && j < b.cols; j++) n += b.c[i][j];
      g[r][c] = b.c[r][c] ? n == 3 || n == 4 : n == 3;
    }
    b.c = g;
  }
  return 0;
}
