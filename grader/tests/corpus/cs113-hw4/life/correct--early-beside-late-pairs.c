/* Left column: the beginning of the game. Right column: the end. */
#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>
int main(int argc, char *argv[]) {
   int a, b, n, d; FILE *p = fopen(argv[1], "r");
   fscanf(p, "%d %d %d %d", &a, &b, &n, &d);
   char ***all = malloc((n + 1) * sizeof(char **));
   for (int t = 0; t <= n; t++) {
      all[t] = malloc(a * sizeof(char *));
      for (int i = 0; i < a; i++) {
         char *row = all[t][i] = calloc(b + 1, 1);
         if (t == 0) { fscanf(p, "%s", row); continue; }
         for (int j = 0; j < b; j++) {
            int k = 0; char was = all[t-1][i][j];
            for (int u = i-1; u <= i+1; u++) for (int v = j-1; v <= j+1; v++)
               if (u > -1 && v > -1 && u < a && v < b && !(u == i && v == j) && tolower(all[t-1][u][v]) == 'o') k++;
            if (k == 2) row[j] = was;
            else if (was == 'O' || was == ':') row[j] = k == 3 ? 'O' : ':';
            else row[j] = k == 3 ? 'o' : '.';
         }
      }
   }
   if (d > n) d = n + 1;
   int w = b < 10 ? 14 : b + 4;
   for (int l = 0; l < (d + 1) / 2; l++) {
      int r = n - d / 2 + 1 + l;
      printf("Time %-*d", w - 5, l);
      if (r <= n) printf("Time %d", r);
      printf("\n");
      for (int i = 0; i < a; i++) printf("%-*s%s\n", w, all[l][i], r <= n ? all[r][i] : "");
      printf("\n");
   }
   return 0;
}
