/* Sample Student -- tried the extra credit using realloc */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char **B;
int Rows, Cols;

int alive(int r, int c)
{
  return r >= 0 && c >= 0 && r < Rows && c < Cols && (B[r][c] == 'o' || B[r][c] == 'O');
}

void make_room(void)
{
  int i, low = 0, side = 0;
  for (i = 0; i < Cols; i++) low += alive(Rows - 1, i);
  for (i = 0; i < Rows; i++) side += alive(i, Cols - 1);
  if (side) {
    Cols++;
    for (i = 0; i < Rows; i++) B[i] = strcat(realloc(B[i], Cols + 1), ".");
  }
  if (low) {
    B = realloc(B, (Rows + 1) * sizeof(char *));
    B[Rows++] = memset(calloc(Cols + 1, 1), '.', Cols);
  }
}

void one_round(void)
{
  char **N;
  int r, c, k, n;
  make_room();
  N = malloc(Rows * sizeof(char *));
  for (r = 0; r < Rows; r++) {
    N[r] = strdup(B[r]);
    for (c = 0; c < Cols; c++) {
      for (k = n = 0; k < 9; k++) n += k != 4 && alive(r + k / 3 - 1, c + k % 3 - 1);
      if (n != 2) N[r][c] = (strchr(":O", B[r][c]) ? ":O" : ".o")[n == 3];
    }
  }
  for (r = 0; r < Rows; r++) free(B[r]);
  free(B);
  B = N;
}

int main(int argc, char *argv[])
{
  FILE *f = fopen(argv[1], "r");
  int T, D, t, r;
  fscanf(f, "%d %d %d %d", &Rows, &Cols, &T, &D);
  B = malloc(Rows * sizeof(char *));
  for (r = 0; r < Rows; r++) fscanf(f, "%s", B[r] = malloc(Cols + 1));
  for (t = 0; t <= T; t++) {
    if (t < (D + 1) / 2 || t > T - D / 2) {
      printf("t=%d  (%d rows, %d cols)\n", t, Rows, Cols);
      for (r = 0; r < Rows; r++) puts(B[r]);
      puts("");
    }
    one_round();
  }
  return 0;
}
