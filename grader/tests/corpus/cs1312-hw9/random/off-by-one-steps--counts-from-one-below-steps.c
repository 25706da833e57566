/* Sample Student 69. Pledged. I got help from Sample Student 68. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int n, verbose; char A[302][302], B[302][302];
int count(void) { int t = 0; for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) t += A[i][j]; return t; }
void draw(void) { for (int i = 1; i <= n; i++) { for (int j = 1; j <= n; j++) printf("%c ", A[i][j] ? '1' : '.'); puts(""); } puts(""); }
int main(int argc, char *argv[]) {
   int step = 0, steps = atoi(argv[4]);
   n = atoi(argv[1]); verbose = argc == 6 && !strcmp(argv[5], "print");
   srand(atol(argv[2]));
   for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) A[i][j] = 1.0 * rand() / RAND_MAX < atof(argv[3]);
   printf("%d live cells at start (fraction %f)\n", count(), 1.0 * count() / (n * n));
   if (verbose) { puts("Initial board:"); draw(); }
   while (++step < steps) {
      memcpy(B, A, sizeof A);
      for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) {
         int t = B[i][j-1] + B[i][j+1];
         for (int d = -1; d < 2; d++) t += B[i-1][j+d] + B[i+1][j+d];
         if (t < 2 || t > 3) A[i][j] = 0; else if (t == 3) A[i][j] = 1;
      }
      printf("%d live cells after step %d (fraction %f)\n", count(), step, 1.0 * count() / (n * n));
      if (verbose) { printf("Board after step %d:\n", step); draw(); }
   }
}
