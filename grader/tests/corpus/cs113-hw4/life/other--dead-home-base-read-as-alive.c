/* Sample Student 32 */
#include "genlib.h"
int main(int argc, string argv[]) {
  int m, n, T, D, base = -1; char ch; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &m, &n, &T, &D);
  bool *p = NewArray(m * n, bool), *q = NewArray(m * n, bool), *swap;
  for (int i = 0; i < m * n; i++) { fscanf(f, " %c", &ch); p[i] = ch != '.'; if (ch == 'O' || ch == ':') base = i; }
  for (int t = 0; t <= T; t++) {
    if (t < (D + 1) / 2 || t > T - D / 2) {
      printf("Time %d", t);
      for (int i = 0; i < m * n; i++) { if (i % n == 0) puts(""); putchar(i == base ? (p[i] ? 'O' : ':') : (p[i] ? 'o' : '.')); }
      puts("\n");
    }
    for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) {
      int s = 0;
      for (int a = i - (i > 0); a <= i + (i < m - 1); a++) for (int b = j - (j > 0); b <= j + (j < n - 1); b++) s += p[a * n + b];
      q[i * n + j] = s == 3 || (s == 4 && p[i * n + j]);
    }
    swap = p; p = q; q = swap;
  }
  return 0;
}
