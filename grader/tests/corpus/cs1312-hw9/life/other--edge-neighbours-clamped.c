/* Sample Student 61. Pledged. My own work. */
#include <stdio.h>
#include <stdlib.h>
int keep(int i, int n) { return i < 0 ? 0 : i >= n ? n - 1 : i; }
int main(int argc, char **argv) {
  FILE *f = fopen(argv[1], "r"); int n; char ch;
  fscanf(f, "%d", &n);
  char g[2][n][n];
  for (int i = 0; i < n * n; i++) { fscanf(f, " %c", &ch); g[0][i / n][i % n] = ch == '1'; }
  for (int s = 0, k = 0; s <= atoi(argv[2]); s++, k = !k) {
    s ? printf("Board after step %d:\n", s) : printf("Initial board:\n");
    for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) {
      int t = 0;
      for (int i = -1; i <= 1; i++) for (int j = -1; j <= 1; j++) {
        int y = keep(r + i, n), x = keep(c + j, n);
        if (y != r || x != c) t += g[k][y][x];
      }
      g[!k][r][c] = t == 3 || (t == 2 && g[k][r][c]);
      printf("%c ", ".1"[g[k][r][c]]);
    }
    puts("");
  }
}
