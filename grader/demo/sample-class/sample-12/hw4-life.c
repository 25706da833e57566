/*
 * File: hw4-life.c
 * Sample Student 12
 */
#include <stdio.h>
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

typedef struct {
  int rows, cols, home;
  bool *grid;
} gridT;

void Load(string fileName, gridT *b, int *simulate, int *display)
{
  FILE *f = fopen(fileName, "r");
  string line;
  int r, c;

  if (f == NULL) Error("Cannot open %s", fileName);
  sscanf(ReadLine(f), "%d %d", &b->rows, &b->cols);
  sscanf(ReadLine(f), "%d %d", simulate, display);
  b->grid = GetBlock(b->rows * b->cols * sizeof(bool));
  b->home = -1;
  for (r = 0; r < b->rows; r++) {
    line = ReadLine(f);
    for (c = 0; c < b->cols; c++) {
      b->grid[r * b->cols + c] = FindChar(line[c], "oO", 0) != -1;
      if (FindChar(line[c], ":O", 0) != -1) b->home = r * b->cols + c;
    }
  }
}

bool Living(gridT b, int r, int c)
{
  return (r >= 0 && r < b.rows && c >= 0 && c < b.cols && b.grid[r * b.cols + c]);
}

gridT Step(gridT b)
{
  gridT fresh = b;
  int r, c, i, n;

  fresh.grid = GetBlock(b.rows * b.cols * sizeof(bool));
  for (r = 0; r < b.rows; r++)
    for (c = 0; c < b.cols; c++) {
      n = Living(b, r, c - 1) + Living(b, r, c + 1);
      for (i = c - 1; i <= c + 1; i++) n += Living(b, r - 1, i) + Living(b, r + 1, i);
      fresh.grid[r * b.cols + c] = (n == 3 || (n == 2 && Living(b, r, c)));
    }
  FreeBlock(b.grid);
  return (fresh);
}

void Show(gridT b, int t)
{
  int i;

  printf("t=%d\n\n", t);
  for (i = 0; i < b.rows * b.cols; i++) {
    putchar(IthChar(i == b.home ? ":O" : ".o", b.grid[i]));
    if (i % b.cols == b.cols - 1) putchar('\n');
  }
  printf("\n\n");
}

int main(int argc, string argv[])
{
  int total, wanted, t;
  gridT board;

  if (argc != 2) Error("Syntax: %s file", argv[0]);
  Load(CopyString(argv[1]), &board, &total, &wanted);
  for (t = 0; t <= total; t++) {
    if (t < (wanted + 1) / 2 || t > total - wanted / 2) Show(board, t);
    board = Step(board);
  }
  return (0);
}
