// Pledged; I worked with Sample Student E on this assignment.
#include <stdio.h>
#include <stdlib.h>
int N; char *B;
int g(int r, int c) { return r >= 0 && c >= 0 && r < N && c < N ? B[r * N + c] : 0; }
int main(int argc, char **argv) {
  N = atoi(argv[1]); B = malloc(N * N); srand(atol(argv[2]));
  for (int i = 0; i < N * N; i++) B[i] = 1.0 * rand() / RAND_MAX < atof(argv[3]);
  puts("step\tlive\tfraction");
  for (int s = 0; s <= atoi(argv[4]); s++) {
    int tot = 0; char *nx = malloc(N * N);
    for (int i = 0; i < N * N; i++) {
      int k = 0; tot += B[i];
      for (int d = 0; d < 9; d++) if (d != 4) k += g(i / N + d / 3 - 1, i % N + d % 3 - 1);
      nx[i] = k == 3 || (k == 2 && B[i]);
    }
    printf("%d\t%d\t%f\n", s, tot, 1.0 * tot / (N * N));
    if (argc == 6) for (int i = 0; i < N * N; i++) printf("%c%s", ".1"[B[i]], (i + 1) % N ? " " : "\n");
    free(B); B = nx;
  }
}
