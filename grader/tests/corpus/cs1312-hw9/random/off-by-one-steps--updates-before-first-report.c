/* Sample Student 88 / pledged / I worked alone */
#include <stdio.h>
#include <stdlib.h>

int life(int n, char w[n][n]) {
   char was[n][n];
   int left = 0;
   for (int z = 0; z < n * n; z++) was[z / n][z % n] = w[z / n][z % n];
   for (int r = 0; r < n; r++)
      for (int c = 0; c < n; c++) {
         int up = r > 0, dn = r < n - 1, lf = c > 0, rt = c < n - 1;
         int k = (up && lf && was[r-1][c-1]) + (up && was[r-1][c]) + (up && rt && was[r-1][c+1])
               + (lf && was[r][c-1]) + (rt && was[r][c+1])
               + (dn && lf && was[r+1][c-1]) + (dn && was[r+1][c]) + (dn && rt && was[r+1][c+1]);
         if (k != 2) w[r][c] = k == 3;
         left += w[r][c];
      }
   return left;
}

int main(int argc, char *argv[]) {
   int n = atoi(argv[1]);
   char w[n][n];
   srand(atol(argv[2]));
   for (int z = 0; z < n * n; z++) w[z / n][z % n] = ((double) rand()) / RAND_MAX < atof(argv[3]);
   for (int i = 0; i <= atoi(argv[4]); i++) {
      int left = life(n, w);
      double share = left;
      share /= n * n;
      if (i == 0) {
         printf("%i live cells at start (fraction %f)\n", left, share);
         if (argv[5]) printf("Initial board:\n");
      } else {
         printf("%i live cells after step %i (fraction %f)\n", left, i, share);
         if (argv[5]) printf("Board after step %i:\n", i);
      }
      for (int r = 0; argv[5] && r <= n; r++) {
         for (int c = 0; r < n && c < n; c++) printf("%c ", w[r][c] ? '1' : '.');
         printf("\n");
      }
   }
   return 0;
}
