#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int argc, char **argv) {
  int r, c, sim, dis, t, i, j, a, b, n; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d%d%d%d", &r, &c, &sim, &dis);
  char *cur = malloc(r * c + 1), *old = malloc(r * c);
  for (i = 0; i < r; i++) fscanf(f, "%s", cur + i * c);
  for (t = 0; t <= sim; t++) {
    if (t < (dis + 1) / 2 || t > sim - (dis + 1) / 2) {
      printf("*********\n* t = %d *\n*********\n", t);
      for (i = 0; i < r; i++) printf("  %.*s\n", c, cur + i * c);
    }
    memcpy(old, cur, r * c);
    for (i = 0; i < r; i++) for (j = 0; j < c; j++) {
      n = 0;
      for (a = i - 1; a <= i + 1; a++) for (b = j - 1; b <= j + 1; b++)
        if (a >= 0 && a < r && b >= 0 && b < c && (a != i || b != j) && old[a * c + b] == 'o') n++;
      switch (old[i * c + j]) {
        case '.': if (n == 3) cur[i * c + j] = 'o'; break;
        case ':': if (n == 3) cur[i * c + j] = 'O'; break;
        case 'o': if (n < 2 || n > 3) cur[i * c + j] = '.'; break;
        case 'O': if (n < 2 || n > 3) cur[i * c + j] = ':'; break;
      }
    }
  }
  return 0;
}
