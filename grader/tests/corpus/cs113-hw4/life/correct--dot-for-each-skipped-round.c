#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int R, C;
char **mk(void) { char **p = malloc(R * sizeof *p); for (int i = 0; i < R; i++) p[i] = calloc(C + 1, 1); return p; }
int live(char x) { return x == 'o' || x == 'O'; }
int main(int argc, char **argv) {
  int last, show; FILE *in = fopen(argv[1], "r");
  fscanf(in, "%d %d %d %d", &R, &C, &last, &show);
  char **a = mk(), **b = mk(), **s;
  for (int i = 0; i < R; i++) fscanf(in, "%s", a[i]);
  int half = (show + 1) / 2;
  for (int t = 0; t <= last; t++) {
    if (t < half || t > last - half) {
      printf("\nRound #%d\n", t);
      for (int i = 0; i < R; i++) puts(a[i]);
    } else {
      if (t == half) printf("\nthinking");
      putchar('.');
    }
    for (int i = 0; i < R; i++) for (int j = 0; j < C; j++) {
      int n = -live(a[i][j]);
      for (int y = i - 1; y < i + 2; y++) for (int x = j - 1; x < j + 2; x++)
        if (y >= 0 && y < R && x >= 0 && x < C) n += live(a[y][x]);
      int up = n == 3 || n == 2 && live(a[i][j]);
      b[i][j] = strchr("O:", a[i][j]) ? (up ? 'O' : ':') : (up ? 'o' : '.');
    }
    s = a; a = b; b = s;
  }
}
