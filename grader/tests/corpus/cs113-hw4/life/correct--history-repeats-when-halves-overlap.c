// Sample Student 52: simulate everything first, then print the start and the end
#include <stdio.h>
#include <stdlib.h>

int R, C, hr = -1, hc = -1;

void print(int t, char b[R][C]) {
  printf("t = %d\n", t);
  for (int r = 0; r < R; r++) {
    for (int c = 0; c < C; c++) printf("%2c", (r == hr && c == hc ? ":O" : ".o")[(int)b[r][c]]);
    printf("\n");
  }
  printf("\n");
}

int main(int argc, char *argv[]) {
  int T, D;
  FILE *f = fopen(argv[1], "r");
  if (f == NULL) return 1;
  fscanf(f, "%d %d %d %d", &R, &C, &T, &D);
  char (*film)[R][C] = calloc(T + 1, sizeof *film);
  for (int r = 0; r < R; r++)
    for (int c = 0; c < C; c++) {
      char k;
      fscanf(f, " %c", &k);
      if (k == 'O' || k == ':') hr = r, hc = c;
      film[0][r][c] = k != '.' && k != ':';
    }
  for (int t = 0; t < T; t++)
    for (int r = 0; r < R; r++)
      for (int c = 0; c < C; c++) {
        int sum = 0;
        for (int a = r - (r > 0); a <= r + (r < R - 1); a++)
          for (int b = c - (c > 0); b <= c + (c < C - 1); b++) sum += film[t][a][b];
        film[t + 1][r][c] = sum == 3 || sum - film[t][r][c] == 3;
      }
  printf("*** The first %d ***\n\n", D - D / 2);
  for (int t = 0; t < D - D / 2 && t <= T; t++) print(t, film[t]);
  printf("*** The last %d ***\n\n", D / 2);
  for (int t = T + 1 - D / 2; t <= T; t++)
    if (t >= 0) print(t, film[t]);
  free(film);
}
