// Sample Student 77
// "On my honor, I have neither given nor received any unauthorized
// assistance on this work." Pledged.
// Nobody helped me and I helped nobody.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char *argv[]) {
  if (argc < 5) return 1;
  int size = atoi(argv[1]), steps = atoi(argv[4]);
  float chance = atof(argv[3]);
  int verbose = argc > 5 && !strcmp("print", argv[5]);
  int cur[size + 2][size + 2], old[size + 2][size + 2];
  memset(old, 0, sizeof(old));
  memset(cur, 0, sizeof(cur));
  srand(atol(argv[2]));
  for (int s = 0; s <= steps; s++) {
    int alive = 0;
    for (int i = 1; i <= size; i++)
      for (int j = 1; j <= size; j++) {
        int near = old[i-1][j-1] + old[i-1][j] + old[i-1][j+1] + old[i][j-1] + old[i][j+1] + old[i+1][j-1] + old[i+1][j] + old[i+1][j+1];
        if (s == 0) cur[i][j] = (float)rand() / (float)RAND_MAX < chance;
        else cur[i][j] = near == 3 || (near == 2 && old[i][j]);
        alive += cur[i][j];
      }
    float part = (float)alive / (size * size);
    if (s == 0) printf("%d live cells at start (fraction %f)\n%s", alive, part, verbose ? "Initial board:\n" : "");
    else printf("%d live cells after step %d (fraction %f)\n", alive, s, part);
    if (verbose) {
      if (s > 0) printf("Board after step %d:\n", s);
      for (int i = 1; i <= size; i++)
        for (int j = 1; j <= size; j++) printf("%c%s", cur[i][j] ? '1' : '.', j == size ? " \n" : " ");
      printf("\n");
    }
    memcpy(old, cur, sizeof(cur));
  }
  return 0;
}
