/* Sample Student -- EXTRA CREDIT: a side is extended when life touches it. */
#include "genlib.h"
#include "simpio.h"
#include <string.h>

typedef struct { int rows, cols; char *sq; } lifeBoardT;
#define SQ(b, r, c) ((b)->sq[(r) * (b)->cols + (c)])

bool IsOn(lifeBoardT *b, int r, int c)
{
  if (r < 0 || r >= b->rows || c < 0 || c >= b->cols) return FALSE;
  return SQ(b, r, c) == 'o' || SQ(b, r, c) == 'O';
}

bool Grow(lifeBoardT *b)
{
  int n = 0, s = 0, e = 0, w = 0, i;
  lifeBoardT big;

  for (i = 0; i < b->cols; i++) { n |= IsOn(b, 0, i); s |= IsOn(b, b->rows - 1, i); }
  for (i = 0; i < b->rows; i++) { w |= IsOn(b, i, 0); e |= IsOn(b, i, b->cols - 1); }
  if (n + s + e + w == 0) return FALSE;
  big.rows = b->rows + n + s;
  big.cols = b->cols + e + w;
  big.sq = memset(GetBlock(big.rows * big.cols), '.', big.rows * big.cols);
  for (i = 0; i < b->rows; i++) memcpy(&SQ(&big, i + n, w), &SQ(b, i, 0), b->cols);
  FreeBlock(b->sq);
  *b = big;
  return TRUE;
}

void Advance(lifeBoardT *b)
{
  char *fresh = GetBlock(b->rows * b->cols), *p = fresh;
  int r, c, i, n;

  for (r = 0; r < b->rows; r++)
    for (c = 0; c < b->cols; c++, p++) {
      for (i = n = 0; i < 9; i++) if (i != 4) n += IsOn(b, r - 1 + i / 3, c - 1 + i % 3);
      if (n == 2) *p = SQ(b, r, c);
      else if (SQ(b, r, c) == 'O' || SQ(b, r, c) == ':') *p = n == 3 ? 'O' : ':';
      else *p = n == 3 ? 'o' : '.';
    }
  FreeBlock(b->sq);
  b->sq = fresh;
}

int main(int argc, string argv[])
{
  lifeBoardT b;
  FILE *f = fopen(argv[1], "r");
  int stop, many, t, i;

  if (!f) Error("can't open file");
  fscanf(f, "%d %d %d %d", &b.rows, &b.cols, &stop, &many);
  b.sq = GetBlock(b.rows * b.cols);
  for (i = 0; i < b.rows * b.cols; i++) fscanf(f, " %c", b.sq + i);
  for (t = 0; ; t++) {
    if (t < (many + 1) / 2 || t > stop - many / 2) {
      printf("t=%d\n", t);
      for (i = 0; i < b.rows; i++) printf("%.*s\n", b.cols, &SQ(&b, i, 0));
      printf("\n\n");
    }
    if (t == stop) return 0;
    if (Grow(&b)) printf("(board grew to %d x %d)\n", b.rows, b.cols);
    Advance(&b);
  }
}
