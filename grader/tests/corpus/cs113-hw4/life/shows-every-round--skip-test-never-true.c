/* life - Sample Student */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
   FILE *data;
   char **a, **b, **swap;
   int R, C, rounds, display, firstEnd, lastStart, t, i, j, p, q, n;

   data = fopen(argv[1], "r");
   if (data == NULL) { printf("oops\n"); exit(1); }
   fscanf(data, "%d %d %d %d", &R, &C, &rounds, &display);
   a = (char **) malloc((R+2) * sizeof(char *));
   b = (char **) malloc((R+2) * sizeof(char *));
   for (i = 0; i < R+2; i++) {
      a[i] = (char *) calloc(C+2, 1);
      b[i] = (char *) calloc(C+2, 1);
   }
   for (i = 1; i <= R; i++) fscanf(data, "%s", &a[i][1]);

   firstEnd = (display + 1) / 2;
   lastStart = rounds - display / 2;
   printf("Showing %d of the boards\n", display);
   for (t = 0; t <= rounds; t++) {
      /* leave out the ones in the middle */
      if (!(t < firstEnd && t > lastStart && display <= rounds)) {
         printf("\nTIME = %d\n", t);
         for (i = 1; i <= R; i++) puts(&a[i][1]);
      }
      for (i = 1; i <= R; i++)
         for (j = 1; j <= C; j++) {
            n = 0;
            for (p = -1; p < 2; p++)
               for (q = -1; q < 2; q++)
                  if ((p || q) && (a[i+p][j+q] == 'o' || a[i+p][j+q] == 'O')) n++;
            b[i][j] = a[i][j];
            if (n == 3 && a[i][j] == '.') b[i][j] = 'o';
            if (n == 3 && a[i][j] == ':') b[i][j] = 'O';
            if ((n < 2 || n > 3) && a[i][j] == 'o') b[i][j] = '.';
            if ((n < 2 || n > 3) && a[i][j] == 'O') b[i][j] = ':';
         }
      swap = a; a = b; b = swap;
   }
   return 0;
}
