/************************************************
 * Name:   Sample Student 33                    *
 * HW 9.1: Game of Life                         *
 * PLEDGED                                      *
 * ACM tutoring helped me with malloc.          *
 ************************************************/
#include <stdio.h>
#include <stdlib.h>

int N;
char *cells;
int *tally;

void show(void) {
  int k;
  for (k = 0; k < N * N; k++) printf((k + 1) % N ? "%c " : "%c \n", cells[k]);
  puts("");
}

/* every live cell adds one to each of the squares around it */
void advance(void) {
  static const int DR[8] = {-1, -1, -1, 0, 0, 1, 1, 1}, DC[8] = {-1, 0, 1, -1, 1, -1, 0, 1};
  int k, d;
  for (k = 0; k < N * N; k++)
    for (d = 0; d < 8 && cells[k] == '1'; d++) {
      unsigned r = k / N + DR[d], c = k % N + DC[d];
      if (r < N && c < N) tally[r * N + c]++;
    }
  for (k = 0; k < N * N; k++) {
    if (tally[k] == 3) cells[k] = '1';
    else if (tally[k] != 2) cells[k] = '.';
    tally[k] = 0;
  }
}

int main(int argc, char *argv[]) {
  FILE *fp;
  int k = 0, ch;
  if (argc != 3 || (fp = fopen(argv[1], "r")) == NULL) { fputs("need a file and a step count\n", stderr); exit(1); }
  fscanf(fp, "%d", &N);
  cells = malloc(N * N);
  tally = calloc(N * N, sizeof(int));
  while (k < N * N && (ch = getc(fp)) != EOF)
    if (ch > ' ') cells[k++] = ch == '1' ? '1' : '.';
  puts("Initial board:");
  show();
  for (k = 0; k < atoi(argv[2]); k++) {
    advance();
    printf("Board after step %d:\n", k + 1);
    show();
  }
  return 0;
}
