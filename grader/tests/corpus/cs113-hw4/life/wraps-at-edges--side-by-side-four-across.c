#include "genlib.h"
int main(int argc, string argv[]) {
  int R, C, T, D, t, i, a, b, n, k = 0, *when; char **gen; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &R, &C, &T, &D);
  gen = NewArray(T + 2, char *); when = NewArray(T + 1, int); gen[0] = GetBlock(R * C);
  for (i = 0; i < R * C; i++) fscanf(f, " %c", &gen[0][i]);
  for (t = 0; t <= T; t++) {
    char *g = gen[t];
    if (t < (D + 1) / 2 || t > T - D / 2) when[k++] = t;
    gen[t + 1] = GetBlock(R * C);
    for (i = 0; i < R * C; i++) {
      for (n = 0, a = -1; a < 2; a++) for (b = -1; b < 2; b++) {
        char x = g[(i / C + a + R) % R * C + (i % C + b + C) % C]; /* keeps the index legal */
        if ((a || b) && (x == 'o' || x == 'O')) n++;
      }
      gen[t + 1][i] = n == 2 ? g[i] : (g[i] == 'O' || g[i] == ':' ? ":O" : ".o")[n == 3];
    }
  }
  for (a = 0; a < k; a += 4) {
    for (b = a; b < k && b < a + 4; b++) printf("round %-*d", C + 2, when[b]);
    for (i = 0; i < R; i++) { puts(""); for (b = a; b < k && b < a + 4; b++) printf("%.*s        ", C, gen[when[b]] + i * C); }
    puts("\n");
  }
  return 0;
}
