// Sample Student 89. Pledged. I provided help to Sample Student 90.
#include <stdio.h>
#include <stdlib.h>
#define N 320

typedef struct { unsigned char px[N][N]; } Frame;
Frame shown, hidden;

int main(int argc, char *argv[]) {
  const int size = atoi(argv[1]), frames = atoi(argv[4]);
  int on = 0;
  srand(atol(argv[2]));
  for (int x = 1; x <= size; x++)
    for (int y = 1; y <= size; y++)
      if ((double)rand() / (double)RAND_MAX < atof(argv[3])) { shown.px[x][y] = 1; on++; }
  printf("%d live cells at start (fraction %f)\n", on, on * 1.0 / (size * size));
  if (argc > 5) printf("Initial board:\n");
  for (int f = 1;; f++) {
    on = 0;
    for (int y = 1; y <= size; y++) {
      for (int x = 1; x <= size; x++) {
        int lit = shown.px[x][y - 1] + shown.px[x][y + 1];
        for (int v = y - 1; v <= y + 1; v++) lit += shown.px[x - 1][v] + shown.px[x + 1][v];
        on += hidden.px[x][y] = lit == 3 || (lit == 2 && shown.px[x][y]);
        if (argc > 5) printf("%c ", shown.px[x][y] ? '1' : '.');
      }
      if (argc > 5) printf(y == size ? "\n\n" : "\n");
    }
    if (f > frames) return 0;
    shown = hidden;
    printf("%d live cells after step %d (fraction %f)\n", on, f, on * 1.0 / (size * size));
    if (argc > 5) printf("Board after step %d:\n", f);
  }
}
