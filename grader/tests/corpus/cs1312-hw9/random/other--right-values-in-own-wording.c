// Sample Student 96. Pledged. This assignment is entirely my own work.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[]) {
  if (argc < 5) { printf("Not enough inputs!\n"); return 1; }
  int len = atoi(argv[1]), gens = atoi(argv[4]), stride = len + 1;
  // one dead column serves as both the left and the right wall
  char *pond = calloc((len + 3) * stride, 1), *buddies = calloc((len + 3) * stride, 1);
  int first = stride + 1, end = first + len * stride;
  srand(atol(argv[2]));
  for (int i = first; i < end; i++)
    if (i % stride) pond[i] = (double)rand() / RAND_MAX < atof(argv[3]);
  for (int g = 0; g <= gens; g++) {
    int alive = 0;
    for (int i = first; i < end; i++) {
      alive += pond[i];
      buddies[i] = pond[i - 1] + pond[i + 1];
      for (int d = -1; d <= 1; d++) buddies[i] += pond[i - stride + d] + pond[i + stride + d];
    }
    printf("Alive: %d, generation %d, density %f\n", alive, g, alive / (double)(len * len));
    if (argc == 6) {
      printf("Generation %d\n", g);
      for (int i = first; i < end; i++) printf(i % stride == 0 ? "\n" : pond[i] ? "1 " : ". ");
      printf("\n");
    }
    for (int i = first; i < end; i++)
      if (i % stride) pond[i] = buddies[i] == 3 || (buddies[i] == 2 && pond[i]);
  }
  return 0;
}
