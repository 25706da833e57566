/* Sample Student 66, pledged, I got help with this assignment from ACM tutoring */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int size; char cur[300][300], prev[300][300];
double share(int part, int whole) { return (double)(part / whole); }
int was(int r, int c) { return r >= 0 && c >= 0 && r < size && c < size ? prev[r][c] : 0; }
int main(int argc, char *argv[]) {
  size = atoi(argv[1]); srand(atol(argv[2]));
  for (int r = 0; r < size; r++) for (int c = 0; c < size; c++) cur[r][c] = share(rand(), RAND_MAX) < atof(argv[3]);
  for (int s = 0; s <= atoi(argv[4]); s++) {
    int live = 0;
    memcpy(prev, cur, sizeof cur);
    for (int r = 0; r < size; r++) for (int c = 0; c < size; c++) {
      int k = 0;
      for (int d = 0; d < 9; d++) if (d != 4) k += was(r + d / 3 - 1, c + d % 3 - 1);
      live += prev[r][c]; cur[r][c] = k == 3 || (k == 2 && prev[r][c]);
    }
    if (s == 0) printf("%d live cells at start (fraction %f)\n", live, share(live, size * size));
    else printf("%d live cells after step %d (fraction %f)\n", live, s, share(live, size * size));
    if (argc > 5) {
      printf(s ? "Board after step %d:\n" : "Initial board:\n", s);
      for (int r = 0; r < size; r++) { for (int c = 0; c < size; c++) printf(prev[r][c] ? "1 " : ". "); printf("\n"); }
      printf("\n");
    }
  }
}
