// Sample Student
// Pledged. I worked with Sample Friend.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int size;
int *board;

int get(int r, int c) { return (r < 0 || c < 0 || r == size || c == size) ? 0 : board[r*size + c]; }

void status(int step, int printing) {
  int live = 0;
  for (int i = 0; i < size*size; i++) live = live + board[i];
  double fraction = (double)(live / (size*size));
  printf("Step %d: %d live cells (fraction %f)\n", step, live, fraction);
  if (printing) {
    for (int i = 0; i < size*size; i++) {
      printf("%c ", board[i] ? '1' : '.');
      if (i % size == size-1) printf("\n");
    }
    printf("\n");
  }
}

void doStep() {
  int *fresh = malloc(sizeof(int)*size*size);
  for (int r = 0; r < size; r++)
    for (int c = 0; c < size; c++) {
      int n = get(r-1,c-1)+get(r-1,c)+get(r-1,c+1)+get(r,c-1)+get(r,c+1)+get(r+1,c-1)+get(r+1,c)+get(r+1,c+1);
      fresh[r*size + c] = (n == 3 || n + get(r,c) == 3);
    }
  free(board);
  board = fresh;
}

int main(int argc, char *argv[]) {
  if (argc < 5) { printf("not enough arguments\n"); return 1; }
  size = strtol(argv[1], NULL, 10);
  srand(strtol(argv[2], NULL, 10));
  double f = strtod(argv[3], NULL);
  int printing = (argc > 5 && strcmp(argv[5], "print") == 0);
  board = malloc(sizeof(int)*size*size);
  for (int i = 0; i < size*size; i++) board[i] = ((double)rand() / RAND_MAX < f);
  status(0, printing);
  for (int s = 1; s <= strtol(argv[4], NULL, 10); s++) { doStep(); status(s, printing); }
  return 0;
}
