// Pledged. I got help with this assignment from ACM tutoring.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
  int n = atoi(argv[1]); char b[n][n], o[n][n];
  for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) b[r][c] = (double)rand() / RAND_MAX < atof(argv[3]);
  long seed = atol(argv[2]);
  srand(seed);
  printf("Using seed %ld\n", seed);
  for (int s = 0; s <= atoi(argv[4]); s++) {
    int m = 0;
    memcpy(o, b, sizeof b);
    for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
      int k = 0; m += o[r][c];
      for (int y = r - 1; y <= r + 1; y++) for (int x = c - 1; x <= c + 1; x++) if (y >= 0 && y < n && x >= 0 && x < n) k += o[y][x];
      b[r][c] = k == 3 || (k == 4 && o[r][c]);
    }
    printf("step %d -> %d alive (%f)\n", s, m, (double)m / (n * n));
    if (argc > 5) for (int r = 0; r < n; r++, puts("")) for (int c = 0; c < n; c++) printf("%c ", o[r][c] ? '1' : '.');
  }
}
