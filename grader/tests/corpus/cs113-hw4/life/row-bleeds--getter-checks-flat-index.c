/* Sample Student 24 */
#include "genlib.h"
typedef struct { int rows, cols, size; char *cells; } lifeBoardT;
char GetCell(lifeBoardT *b, int r, int c) {
  int index = r * b->cols + c;
  if (index < 0 || index >= b->size) return '.';
  return b->cells[index];
}
int main(int argc, string argv[]) {
  lifeBoardT b; int T, D, t, r, c, i, j; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &b.rows, &b.cols, &T, &D);
  b.cells = GetBlock(b.size = b.rows * b.cols);
  for (i = 0; i < b.size; i++) fscanf(f, " %c", b.cells + i);
  for (t = 0; t <= T; t++) {
    char *fresh = GetBlock(b.size);
    if (t < (D + 1) / 2 || t > T - D / 2) {
      printf("\nLife at time %d.\n\n", t);
      for (r = 0; r < b.rows; r++) { for (c = 0; c < b.cols; c++) printf("%2c", GetCell(&b, r, c)); printf("\n"); }
    } else if (t == (D + 1) / 2) printf("\n... skipping %d to %d ...\n", t, T - D / 2);
    for (r = 0; r < b.rows; r++) for (c = 0; c < b.cols; c++) {
      int n = 0; char me = GetCell(&b, r, c);
      for (i = -1; i <= 1; i++) for (j = -1; j <= 1; j++)
        if ((i || j) && (GetCell(&b, r + i, c + j) == 'o' || GetCell(&b, r + i, c + j) == 'O')) n++;
      fresh[r * b.cols + c] = n == 2 ? me : me == 'O' || me == ':' ? (n == 3 ? 'O' : ':') : (n == 3 ? 'o' : '.');
    }
    FreeBlock(b.cells); b.cells = fresh;
  }
  return 0;
}
