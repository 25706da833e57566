#include <stdio.h>
#include <stdlib.h>
/* pledged -- worked with Sample Student D */
int n, *w;
int v(int i, int j) { return i < 0 || j < 0 || i >= n || j >= n ? 0 : w[i * n + j]; }
void draw(void) { for (int i = 0; i < n; i++, puts("")) for (int j = 0; j < n; j++) printf("%3s", v(i, j) ? "1" : "."); }
int main(int argc, char **argv) {
  FILE *f = fopen(argv[1], "r"); char t[4];
  fscanf(f, "%d", &n); w = malloc(n * n * sizeof *w);
  for (int i = 0; i < n * n; i++) { fscanf(f, "%3s", t); w[i] = *t == '1'; }
  draw(); puts("(starting position)\n");
  for (int s = 1; s <= atol(argv[2]); s++) {
    int *z = malloc(n * n * sizeof *z);
    for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {
      int k = v(i-1,j-1) + v(i-1,j) + v(i-1,j+1) + v(i,j-1) + v(i,j+1) + v(i+1,j-1) + v(i+1,j) + v(i+1,j+1);
      z[i * n + j] = k == 3 || k + v(i, j) == 3;
    }
    free(w); w = z;
    draw(); printf("(that was step %d)\n\n", s);
  }
}
