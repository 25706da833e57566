/* Sample Student 4 */
#include <stdio.h>
#include <stdlib.h>

typedef struct { int rows; int cols; char **grid; } lifeBoardT;

lifeBoardT CopyBoard(lifeBoardT from)
{
  lifeBoardT to;
  to.rows = from.rows;
  to.cols = from.cols;
  to.grid = from.grid;
  return to;
}

int Occupied(lifeBoardT b, int i, int j)
{
  if (i == -1 || j == -1 || i == b.rows || j == b.cols) return 0;
  return b.grid[i][j] == 'o' || b.grid[i][j] == 'O';
}

void UpdateBoard(lifeBoardT b)
{
  lifeBoardT old = CopyBoard(b);
  int i, j, k, sum;
  for (i = 0; i < b.rows; i++)
    for (j = 0; j < b.cols; j++) {
      sum = Occupied(old, i - 1, j) + Occupied(old, i + 1, j);
      for (k = -1; k < 2; k++) sum += Occupied(old, i + k, j - 1) + Occupied(old, i + k, j + 1);
      switch (old.grid[i][j]) {
      case '.': if (sum == 3) b.grid[i][j] = 'o'; break;
      case ':': if (sum == 3) b.grid[i][j] = 'O'; break;
      case 'o': if (sum < 2 || sum > 3) b.grid[i][j] = '.'; break;
      case 'O': if (sum < 2 || sum > 3) b.grid[i][j] = ':'; break;
      }
    }
}

int main(int argc, char *argv[])
{
  lifeBoardT b;
  int i, t, toSim, toShow;
  FILE *data = fopen(argv[1], "r");
  fscanf(data, "%d %d %d %d", &b.rows, &b.cols, &toSim, &toShow);
  b.grid = malloc(b.rows * sizeof(char *));
  for (i = 0; i < b.rows; i++) fscanf(data, "%s", b.grid[i] = malloc(b.cols + 1));
  printf("Welcome to LIFE, version 1.0\n\n");
  for (t = 0; t <= toSim; t++) {
    if (t < toShow - toShow / 2 || t + toShow / 2 > toSim) {
      printf("Round %d:\n", t);
      for (i = 0; i < b.rows; i++) puts(b.grid[i]);
      puts("********************");
    }
    UpdateBoard(b);
  }
  return 0;
}
