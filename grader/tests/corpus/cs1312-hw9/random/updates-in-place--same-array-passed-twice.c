// Sample Student 82, pledged. I worked with Sample Student 83.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long generation(long w, const int *from, int *to) {
  long living = 0;
  for (long y = 0; y < w; y++)
    for (long x = 0; x < w; x++) {
      int around = 0;
      for (long v = y - 1; v <= y + 1; v++)
        for (long u = x - 1; u <= x + 1; u++)
          if (v >= 0 && u >= 0 && v < w && u < w && (v != y || u != x)) around += from[v * w + u];
      living += to[y * w + x] = around == 3 || (around == 2 && from[y * w + x]);
    }
  return living;
}

void picture(long w, const int *cells) {
  for (long i = 0; i < w * w; i++) printf("%c%c", cells[i] ? '1' : '.', (i + 1) % w ? ' ' : '\n');
  puts("");
}

int main(int argc, char **argv) {
  long w = atol(argv[1]), living = 0;
  int *cells = malloc(w * w * sizeof(int)), *updated = cells;
  int wanted = argc > 5 && strcmp(argv[5], "print") == 0;
  srand(atol(argv[2]));
  for (long i = 0; i < w * w; i++) living += cells[i] = (double)rand() / RAND_MAX < strtod(argv[3], NULL);
  printf("%ld live cells at start (fraction %f)\n", living, (double)living / w / w);
  if (wanted) { puts("Initial board:"); picture(w, cells); }
  for (long s = 1; s <= atol(argv[4]); s++) {
    living = generation(w, cells, updated);
    cells = updated;
    printf("%ld live cells after step %ld (fraction %f)\n", living, s, (double)living / w / w);
    if (wanted) { printf("Board after step %ld:\n", s); picture(w, cells); }
  }
}
