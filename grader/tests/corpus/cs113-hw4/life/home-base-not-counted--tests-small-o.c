/* Sample Student 70 */
#include <string.h>
#include "genlib.h"
#define ALIVE 'o'
#define DEAD '.'
#define HOME_ALIVE 'O'
#define HOME_DEAD ':'

char **Make(int rows, int cols)
{
  char **b = NewArray(rows + 2, char *);
  int i;
  for (i = 0; i < rows + 2; i++) b[i] = memset(GetBlock(cols + 2), 0, cols + 2);
  return b;
}

int main(int argc, string argv[])
{
  int rows, cols, sim, dis, t, i, j, k, nb;
  char **one, **two, **hold, me;
  FILE *file = fopen(argv[1], "r");

  fscanf(file, "%d %d %d %d", &rows, &cols, &sim, &dis);
  one = Make(rows, cols);
  two = Make(rows, cols);
  for (i = 1; i <= rows; i++) fscanf(file, "%s", one[i] + 1);
  printf("Simulating %d rounds on a %d by %d board\n", sim, rows, cols);
  for (t = 0; t <= sim; t++) {
    if (t < dis / 2 || t > sim - dis / 2 - dis % 2) {
      printf("\n-- Board %d --\n", t);
      for (i = 1; i <= rows; i++) printf("%s\n", one[i] + 1);
    }
    for (i = 1; i <= rows; i++)
      for (j = 1; j <= cols; j++) {
        for (nb = k = 0; k <= 8; k++)
          if (k != 4 && one[i - 1 + k / 3][j - 1 + k % 3] == ALIVE) nb++;
        me = one[i][j];
        if (nb == 3 && me == DEAD) me = ALIVE;
        else if (nb == 3 && me == HOME_DEAD) me = HOME_ALIVE;
        else if (nb != 2 && nb != 3 && me == ALIVE) me = DEAD;
        else if (nb != 2 && nb != 3 && me == HOME_ALIVE) me = HOME_DEAD;
        two[i][j] = me;
      }
    hold = one; one = two; two = hold;
  }
  return 0;
}
