#include <stdio.h>
#include <stdlib.h>
#include <ctype.h>
int main(int argc, char **argv) {
  int h, w, T, D; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &h, &w, &T, &D);
  char (*a)[w + 2] = calloc(h + 2, w + 2), (*b)[w + 2] = calloc(h + 2, w + 2), (*s)[w + 2];
  for (int y = 1; y <= h; y++) fscanf(f, "%s", a[y] + 1);
  for (int t = 0; t <= T; t++) {
    int y0 = h, y1 = 1, x0 = w, x1 = 1;
    for (int y = 1; y <= h; y++) for (int x = 1; x <= w; x++) {
      int n = 0;
      if (a[y][x] != '.') { if (y < y0) y0 = y; if (y > y1) y1 = y; if (x < x0) x0 = x; if (x > x1) x1 = x; }
      for (int k = 0; k < 9; k++) n += k != 4 && tolower(a[y + k / 3 - 1][x + k % 3 - 1]) == 'o';
      b[y][x] = n == 3 || (n == 2 && tolower(a[y][x]) == 'o') ? 'o' : '.';
    }
    if (y0 > y1 || x0 > x1) y0 = y1 = x0 = x1 = 1;
    if (t < (D + 1) / 2 || t > T - D / 2) {
      printf("Turn %d\n", t);
      for (int y = y0 - 1; y <= y1 + 1; y++, puts("")) for (int x = x0 - 1; x <= x1 + 1; x++) putchar(a[y][x] ? a[y][x] : '.');
      puts("");
    }
    s = a; a = b; b = s;
  }
}
