#include <stdio.h>
#include <stdlib.h>
/* Sample Student 9 */

struct life { int r, c, star; unsigned char *v; } L = {0, 0, -1};

void next()
{
  unsigned char *z = calloc(L.r, L.c), *m;
  int i, j, s;
  for (i = 1; i < L.r - 1; ++i)
    for (j = 1; j < L.c - 1; ++j) {
      m = &L.v[i * L.c + j];
      s = *(m - 1) + *(m + 1) + *(m - L.c) + *(m + L.c);
      s += *(m - L.c - 1) + *(m - L.c + 1) + *(m + L.c - 1) + *(m + L.c + 1);
      if (s == 3 || s + *m == 3) z[i * L.c + j] = 1;
    }
  free(L.v);
  L.v = z;
}

int main(int ac, char **av)
{
  FILE *p = fopen(av[1], "r");
  int n, d, t, k;
  char q;
  fscanf(p, "%d %d %d %d", &L.r, &L.c, &n, &d);
  L.v = calloc(L.r, L.c);
  for (k = 0; k < L.r * L.c && fscanf(p, " %c", &q) > 0; ++k) {
    if (q == 'O' || q == ':') L.star = k;
    if (q == 'O' || q == 'o') L.v[k] = 1;
  }
  for (t = 0; t <= n; ++t, next()) {
    if (t >= d / 2 && n - t >= d - d / 2) continue;
    printf("gen #%d (%d to go)", t, n - t);
    for (k = 0; k < L.r * L.c; ++k) printf("%s %c", k % L.c ? "" : "\n", k == L.star ? ":O"[L.v[k]] : ".o"[L.v[k]]);
    printf("\n\n");
  }
  return 0;
}
