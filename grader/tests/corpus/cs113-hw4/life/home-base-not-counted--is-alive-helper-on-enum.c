/* Sample Student 18 */
#include "genlib.h"
#include <string.h>
typedef enum { dead, living, homeDead, homeLiving } cellT;
char look[] = ".o:O";
int nRows, nCols;
bool IsAlive(cellT *b, int r, int c) {
  if (r < 0 || r >= nRows || c < 0 || c >= nCols) return FALSE;
  return b[r * nCols + c] == living;
}
int main(int argc, string argv[]) {
  FILE *f = fopen(argv[1], "r"); int T, D, t, r, c, i, j, n; char ch; cellT *b, *nb;
  fscanf(f, "%d %d %d %d", &nRows, &nCols, &T, &D);
  b = NewArray(nRows * nCols, cellT);
  for (i = 0; i < nRows * nCols; i++) { fscanf(f, " %c", &ch); b[i] = strchr(look, ch) - look; }
  for (t = 0; t <= T; t++) {
    if (t < (D + 1) / 2 || t > T - D / 2) {
      printf("\nTIME %d\n", t);
      for (i = 0; i < nRows * nCols; i++) printf((i + 1) % nCols ? "%c " : "%c\n", look[b[i]]);
    }
    nb = NewArray(nRows * nCols, cellT);
    for (r = 0; r < nRows; r++) for (c = 0; c < nCols; c++) {
      for (n = 0, i = -1; i <= 1; i++) for (j = -1; j <= 1; j++) if ((i || j) && IsAlive(b, r + i, c + j)) n++;
      if (n == 3 || (n == 2 && IsAlive(b, r, c))) nb[r * nCols + c] = b[r * nCols + c] >= homeDead ? homeLiving : living;
      else nb[r * nCols + c] = b[r * nCols + c] >= homeDead ? homeDead : dead;
    }
    FreeBlock(b); b = nb;
  }
  return 0;
}
