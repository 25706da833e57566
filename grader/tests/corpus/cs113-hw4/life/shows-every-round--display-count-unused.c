// Sample Student 71
#include <stdio.h>
#include <stdlib.h>

typedef struct { int rows, cols, homeRow, homeCol, *live; } lifeBoardT;

int *slot(lifeBoardT b, int r, int c) {
  static int outside;
  return r < 0 || r >= b.rows || c < 0 || c >= b.cols ? &outside : b.live + r * b.cols + c;
}

void simulate(lifeBoardT b, int roundsToSimulate, int roundsToDisplay) {
  for (int round = 0; round <= roundsToSimulate; round++) {
    lifeBoardT n = b;
    n.live = malloc(sizeof(int) * b.rows * b.cols);
    printf("Round number %d\n", round);
    for (int r = 0; r < b.rows; r++) {
      for (int c = 0; c < b.cols; c++) {
        int self = *slot(b, r, c), others = -self;
        for (int i = r - 1; i <= r + 1; i++) others += *slot(b, i, c - 1) + *slot(b, i, c) + *slot(b, i, c + 1);
        *slot(n, r, c) = others == 3 || (self && others == 2);
        if (r == b.homeRow && c == b.homeCol) printf(self ? "O " : ": ");
        else printf(self ? "o " : ". ");
      }
      printf("\n");
    }
    printf("\n\n");
    free(b.live);
    b = n;
  }
}

int main(int argc, char *argv[]) {
  lifeBoardT b = {.homeRow = -1};
  int s, d;
  char c;
  FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &b.rows, &b.cols, &s, &d);
  b.live = malloc(sizeof(int) * b.rows * b.cols);
  for (int i = 0; fscanf(f, " %c", &c) == 1; i++) {
    b.live[i] = c == 'o' || c == 'O';
    if (c == 'O' || c == ':') { b.homeRow = i / b.cols; b.homeCol = i % b.cols; }
  }
  simulate(b, s, d);
}
