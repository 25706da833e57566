/* Sample Student 58
 * pledged; I worked with Sample Student 59 on this assignment. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char *argv[]) {
  FILE *in = fopen(argv[1], "r"); int n, steps = atoi(argv[2]); char x;
  fscanf(in, "%d", &n);
  int cells[n * n], old[n * n], around[8] = {-n - 1, -n, -n + 1, -1, 1, n - 1, n, n + 1};
  for (int i = 0; i < n * n; i++) { fscanf(in, " %c", &x); cells[i] = x == '1'; }
  printf("Initial board:\n");
  for (int s = 1;; s++) {
    for (int i = 0; i < n * n; i++) printf("%c %s", cells[i] ? '1' : '.', (i + 1) % n ? "" : "\n");
    printf("\n");
    if (s > steps) return 0;
    memcpy(old, cells, sizeof old);
    for (int i = 0; i < n * n; i++) {
      int live = 0;
      for (int k = 0; k < 8; k++) if (i + around[k] >= 0 && i + around[k] < n * n) live += old[i + around[k]];
      cells[i] = old[i] ? live == 2 || live == 3 : live == 3;
    }
    printf("Board after step %d:\n", s);
  }
}
