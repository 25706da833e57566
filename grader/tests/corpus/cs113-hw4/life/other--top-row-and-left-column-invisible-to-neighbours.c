/* Sample Student 29 */
#include <stdio.h>
#include <stdlib.h>
int R, C;
int inside(int r, int c) { return r > 0 && r < R && c > 0 && c < C; }
int main(int argc, char **argv) {
  int T, D; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &R, &C, &T, &D);
  char *a = malloc(R * C);
  for (int i = 0; i < R * C; i++) fscanf(f, " %c", a + i);
  for (int t = 0; t <= T; t++) {
    if (t < (D + 1) / 2 || t > T - D / 2) { printf("t=%d\n", t); for (int r = 0; r < R; r++) printf("%.*s\n", C, a + r * C); puts(""); }
    char *z = malloc(R * C);
    for (int i = 0; i < R * C; i++) {
      int n = 0;
      for (int r = i / C - 1; r <= i / C + 1; r++) for (int c = i % C - 1; c <= i % C + 1; c++)
        if (inside(r, c) && r * C + c != i && (a[r * C + c] == 'o' || a[r * C + c] == 'O')) n++;
      z[i] = n == 2 ? a[i] : a[i] == 'O' || a[i] == ':' ? ":O"[n == 3] : ".o"[n == 3];
    }
    free(a); a = z;
  }
}
