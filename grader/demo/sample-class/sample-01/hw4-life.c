/* Sample Student 1 */
#include "genlib.h"

typedef struct { int rows, cols; char *sq; } lifeBoardT;

char Look(lifeBoardT b, int r, int c)
{
  return (r < 0 || c < 0 || r >= b.rows || c >= b.cols) ? '.' : b.sq[r * b.cols + c];
}

bool Lit(lifeBoardT b, int r, int c) { return Look(b, r, c) == 'o' || Look(b, r, c) == 'O'; }

bool Touching(lifeBoardT b)
{
  int i;
  for (i = 0; i < b.rows; i++) if (Lit(b, i, 0) || Lit(b, i, b.cols - 1)) return TRUE;
  for (i = 0; i < b.cols; i++) if (Lit(b, 0, i) || Lit(b, b.rows - 1, i)) return TRUE;
  return FALSE;
}

void UpdateBoard(lifeBoardT *bp)
{
  lifeBoardT old = *bp;
  int pad = Touching(old), r, c, k, n;
  char *p;

  bp->rows += 2 * pad;
  bp->cols += 2 * pad;
  p = bp->sq = GetBlock(bp->rows * bp->cols);
  for (r = -pad; r < old.rows + pad; r++)
    for (c = -pad; c < old.cols + pad; c++) {
      for (n = k = 0; k < 9; k++) n += Lit(old, r - 1 + k / 3, c - 1 + k % 3);
      n = n == 3 || (n == 4 && Lit(old, r, c));
      if (Look(old, r, c) == 'O' || Look(old, r, c) == ':') *p++ = n ? 'O' : ':';
      else *p++ = n ? 'o' : '.';
    }
  FreeBlock(old.sq);
}

int main(int argc, string argv[])
{
  lifeBoardT b;
  int sim, disp, t, i;
  FILE *f;

  if (argc != 2 || !(f = fopen(argv[1], "r"))) Error("Syntax: hw4-life file");
  fscanf(f, "%d %d %d %d", &b.rows, &b.cols, &sim, &disp);
  b.sq = GetBlock(b.rows * b.cols);
  for (i = 0; i < b.rows * b.cols; i++) fscanf(f, " %c", b.sq + i);
  for (t = 0; t <= sim; t++) {
    if (t > 0) UpdateBoard(&b);
    if (t >= (disp + 1) / 2 && t <= sim - disp / 2) continue;
    printf("t=%d\n", t);
    for (i = 0; i < b.rows; i++) printf("%.*s\n", b.cols, b.sq + i * b.cols);
    printf("\n\n");
  }
  return 0;
}
