/*
 * File: hw4-life.c
 * Sample Student 11
 */
#include <stdio.h>
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

typedef struct {
  int rows, cols, home;
  bool *cells;
} lifeBoardT;

void ReadGameFile(string fileName, lifeBoardT *b, int *simulate, int *display)
{
  FILE *f = fopen(fileName, "r");
  string line;
  int r, c;

  if (f == NULL) Error("Cannot open %s", fileName);
  sscanf(ReadLine(f), "%d %d", &b->rows, &b->cols);
  sscanf(ReadLine(f), "%d %d", simulate, display);
  b->cells = GetBlock(b->rows * b->cols * sizeof(bool));
  b->home = -1;
  for (r = 0; r < b->rows; r++) {
    line = ReadLine(f);
    for (c = 0; c < b->cols; c++) {
      b->cells[r * b->cols + c] = FindChar(line[c], "oO", 0) != -1;
      if (FindChar(line[c], ":O", 0) != -1) b->home = r * b->cols + c;
    }
  }
}

bool IsAlive(lifeBoardT b, int r, int c)
{
  return (r >= 0 && r < b.rows && c >= 0 && c < b.cols && b.cells[r * b.cols + c]);
}

lifeBoardT UpdateBoard(lifeBoardT b)
{
  lifeBoardT next = b;
  int r, c, i, n;

  next.cells = GetBlock(b.rows * b.cols * sizeof(bool));
  for (r = 0; r < b.rows; r++)
    for (c = 0; c < b.cols; c++) {
      n = IsAlive(b, r, c - 1) + IsAlive(b, r, c + 1);
      for (i = c - 1; i <= c + 1; i++) n += IsAlive(b, r - 1, i) + IsAlive(b, r + 1, i);
      next.cells[r * b.cols + c] = (n == 3 || (n == 2 && IsAlive(b, r, c)));
    }
  FreeBlock(b.cells);
  return (next);
}

void PrintBoard(lifeBoardT b, int t)
{
  int i;

  printf("t=%d\n\n", t);
  for (i = 0; i < b.rows * b.cols; i++) {
    putchar(IthChar(i == b.home ? ":O" : ".o", b.cells[i]));
    if (i % b.cols == b.cols - 1) putchar('\n');
  }
  printf("\n\n");
}

int main(int argc, string argv[])
{
  int roundsToSimulate, roundsToDisplay, t;
  lifeBoardT board;

  if (argc != 2) Error("Syntax: %s file", argv[0]);
  ReadGameFile(CopyString(argv[1]), &board, &roundsToSimulate, &roundsToDisplay);
  for (t = 0; t <= roundsToSimulate; t++) {
    if (t < (roundsToDisplay + 1) / 2 || t > roundsToSimulate - roundsToDisplay / 2) PrintBoard(board, t);
    board = UpdateBoard(board);
  }
  return (0);
}
