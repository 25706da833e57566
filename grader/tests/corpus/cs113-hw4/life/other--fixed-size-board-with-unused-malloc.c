/* Sample Student 74 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define BIGGEST 512

typedef struct { int rows, cols; char cell[BIGGEST][BIGGEST]; } lifeBoardT;
lifeBoardT board, spare;

int Full(int r, int c) { return spare.cell[r][c] == 'o' || spare.cell[r][c] == 'O'; }

int main(int argc, char *argv[])
{
  int rounds, wanted, t, r, c, n;
  char *memory, *name = malloc(strlen(argv[1]) + 1);
  FILE *fp = fopen(strcpy(name, argv[1]), "r");

  fscanf(fp, "%d %d %d %d", &board.rows, &board.cols, &rounds, &wanted);
  memory = (char *) malloc(board.rows * board.cols * sizeof(char));
  if (memory == NULL) { printf("Out of memory\n"); return 1; }
  for (r = 1; r <= board.rows; r++) fscanf(fp, "%s", &board.cell[r][1]);
  for (t = 0; t <= rounds; t++) {
    if (t < (wanted + 1) / 2 || t > rounds - wanted / 2) {
      printf("t=%d\n", t);
      for (r = 1; r <= board.rows; r++) puts(&board.cell[r][1]);
      puts("");
    }
    spare = board;
    for (r = 1; r <= board.rows; r++)
      for (c = 1; c <= board.cols; c++) {
        n = Full(r-1,c-1) + Full(r-1,c) + Full(r-1,c+1) + Full(r,c-1) + Full(r,c+1) + Full(r+1,c-1) + Full(r+1,c) + Full(r+1,c+1);
        if (n == 2) continue;
        if (strchr("O:", spare.cell[r][c])) board.cell[r][c] = n == 3 ? 'O' : ':';
        else board.cell[r][c] = n == 3 ? 'o' : '.';
      }
  }
  free(memory);
  return 0;
}
