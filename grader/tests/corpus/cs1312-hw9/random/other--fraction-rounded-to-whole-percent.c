/* Sample Student 70. Pledged. This assignment is entirely my own work. */
#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  int n = atoi(argv[1]), percent = atof(argv[3]) * 100 + 0.5;
  char (*p)[n + 2] = calloc(n + 2, n + 2);
  srand(atol(argv[2]));
  for (int r = 1; r <= n; r++) for (int c = 1; c <= n; c++) p[r][c] = 100.0 * rand() / RAND_MAX < percent;
  for (int s = 0; s <= atoi(argv[4]); s++) {
    char (*q)[n + 2] = calloc(n + 2, n + 2); int pop = 0;
    for (int r = 1; r <= n; r++) for (int c = 1; c <= n; c++) {
      int t = 0;
      for (int i = r - 1; i <= r + 1; i++) t += p[i][c - 1] + p[i][c] + p[i][c + 1];
      q[r][c] = t == 3 || (t == 4 && p[r][c]); pop += p[r][c];
    }
    if (!s) printf("%d live cells at start (fraction %f)\n", pop, (double)pop / (n * n));
    else printf("%d live cells after step %d (fraction %f)\n", pop, s, (double)pop / (n * n));
    if (argc > 5) {
      if (!s) puts("Initial board:"); else printf("Board after step %d:\n", s);
      for (int r = 1; r <= n; r++, puts("")) for (int c = 1; c <= n; c++) printf("%c ", ".1"[p[r][c]]);
      puts("");
    }
    free(p); p = q;
  }
}
