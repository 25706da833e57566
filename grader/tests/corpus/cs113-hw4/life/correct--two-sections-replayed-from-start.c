/* Any round is worked out afresh from the board in the file. */
#include <string.h>
#include "genlib.h"
int m, n; char *start;
int on(char *b, int i, int j) { return i >= 0 && i < m && j >= 0 && j < n && (b[i*n+j] | 32) == 'o'; }
void show(int t) {
  char *b = GetBlock(m*n), *old = GetBlock(m*n); int s, p, q, k;
  memcpy(b, start, m*n);
  for (s = 0; s < t; s++) {
    memcpy(old, b, m*n);
    for (p = 0; p < m*n; p++) {
      for (k = q = 0; q < 9; q++) k += on(old, p/n + q/3 - 1, p%n + q%3 - 1);
      k = k == 3 || (k == 4 && on(old, p/n, p%n));
      b[p] = (old[p] == 'O' || old[p] == ':') ? ":O"[k] : ".o"[k];
    }
  }
  printf("After %d round%s:\n", t, t == 1 ? "" : "s");
  for (p = 0; p < m; p++) printf("%.*s\n", n, b + p*n);
  printf("\n"); free(b); free(old);
}
int main(int argc, char **argv) {
  FILE *f = fopen(argv[1], "r"); int T, D, i;
  fscanf(f, "%d %d %d %d", &m, &n, &T, &D);
  start = GetBlock(m*n);
  for (i = 0; i < m*n; i++) fscanf(f, " %c", start + i);
  if (D > T + 1) D = T + 1;
  printf("===== First %d boards =====\n", D - D/2);
  for (i = 0; i < D - D/2; i++) show(i);
  printf("===== Last %d boards =====\n", D/2);
  for (i = T - D/2 + 1; i <= T; i++) show(i);
  return 0;
}
