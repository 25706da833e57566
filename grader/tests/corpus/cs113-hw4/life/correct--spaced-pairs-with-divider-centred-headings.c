/* Sample Student 10: two boards across to save paper */
#include <stdio.h>
#include <stdlib.h>
int nr, nc;
int is(char *b, int r, int c) { return r >= 0 && c >= 0 && r < nr && c < nc && (b[r*nc+c] == 'o' || b[r*nc+c] == 'O'); }
void row(char *b, int r) { int c, n = 0; for (c = 0; c < nc; c++) n += printf("%c ", b[r*nc+c]); while (n++ < 12) putchar(' '); }
void pair(char *a, int ta, char *b, int tb) {
  int r, wide = nc > 6 ? 2 * nc : 12, pad = (wide - 10) / 2;
  printf("%*sRound %-4d%*s", pad, "", ta, pad, "");
  if (b) printf(" |  %*sRound %d", pad, "", tb);
  for (r = 0; r < nr; r++) { putchar('\n'); row(a, r); if (b) { printf(" |  "); row(b, r); } }
  printf("\n\n");
}
int main(int argc, char *argv[]) {
  FILE *f = fopen(argv[1], "r"); int T, D, t, i, th; char *b, *held = 0, *n;
  fscanf(f, "%d %d %d %d", &nr, &nc, &T, &D);
  b = malloc(nr * nc);
  for (i = 0; i < nr * nc; i++) fscanf(f, " %c", b + i);
  for (t = 0; t <= T; t++, b = n) {
    if (t < (D + 1) / 2 || t > T - D / 2) { if (held) pair(held, th, b, t), held = 0; else held = b, th = t; }
    n = malloc(nr * nc);
    for (i = 0; i < nr * nc; i++) {
      int r = i / nc, c = i % nc, k = is(b,r-1,c-1) + is(b,r-1,c) + is(b,r-1,c+1) + is(b,r,c-1) + is(b,r,c+1) + is(b,r+1,c-1) + is(b,r+1,c) + is(b,r+1,c+1);
      n[i] = k == 2 ? b[i] : b[i] == ':' || b[i] == 'O' ? (k == 3 ? 'O' : ':') : (k == 3 ? 'o' : '.');
    }
  }
  if (held) pair(held, th, 0, 0);
  return 0;
}
