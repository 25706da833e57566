/* Sample Student 86. Pledged. I did not collaborate with anyone. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[])
{
  long L = atol(argv[1]), last = atol(argv[4]), now, p, ones;
  double f = atof(argv[3]);
  char *b = malloc(L * L), *nb;

  srand(atol(argv[2]));
  for (p = 0; p < L * L; p++) b[p] = (rand() + 0.0) / RAND_MAX < f;
  for (now = 0; now <= last; now++) {
    for (ones = p = 0; p < L * L; p++) if (b[p]) ones++;
    printf("%ld live cells ", ones);
    if (now == 0) printf("at start "); else printf("after step %ld ", now);
    printf("(fraction %f)\n", (ones + 0.0) / (L * L));
    if (argc >= 6) {
      if (now == 0) puts("Initial board:"); else printf("Board after step %ld:\n", now);
      for (p = 0; p < L * L; p++) { putchar(b[p] ? '1' : '.'); putchar(p % L < L - 1 ? ' ' : '\n'); }
      putchar('\n');
    }
    nb = calloc(L, L);
    for (p = L; p < L * L - L; p++) {
      int s;
      if (p % L == 0 || p % L == L - 1) continue;   /* stops the segfault */
      s = b[p-L-1] + b[p-L] + b[p-L+1] + b[p-1] + b[p+1] + b[p+L-1] + b[p+L] + b[p+L+1];
      nb[p] = b[p] ? s / 2 == 1 : s == 3;
    }
    free(b);
    b = nb;
  }
  return 0;
}
