/* Sample Student - CS1 hw 9 - pledged - this assignment is all my own work */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define MAX 602

unsigned char at[2][MAX][MAX];   /* at[which][x][y] */
int size, cur;

/* left over from part 1 */
void from_file(char *name)
{
  FILE *f = fopen(name, "r");
  int x, y; char c;
  fscanf(f, "%d", &size);
  for (y = 1; y <= size; y++) for (x = 1; x <= size; x++) { fscanf(f, " %c", &c); at[0][x][y] = c == '1'; }
}

void from_seed(long seed, double p)
{
  int x, y;
  srand(seed);
  for (y = 1; y <= size; y++) for (x = 1; x <= size; x++) at[0][x][y] = p > (double)rand() / (double)RAND_MAX;
}

void next(void)
{
  int x, y, k, n;
  for (x = 1; x <= size; x++) for (y = 1; y <= size; y++) {
    for (n = k = 0; k < 9; k++) n += at[cur][x + k % 3 - 1][y + k / 3 - 1];
    at[!cur][x][y] = n == 3 ? 1 : n == 4 ? at[cur][x][y] : 0;
  }
  cur = !cur;
}

int main(int argc, char *argv[])
{
  int s, x, y, n, steps;
  if (argc < 5) return 1;
  size = strtol(argv[1], 0, 10);
  steps = strtol(argv[4], 0, 10);
  if (size > MAX - 2) return 1;
  /* from_file(argv[1]); */
  from_seed(strtol(argv[2], 0, 10), strtod(argv[3], 0));
  for (s = 0; s <= steps; s++, next()) {
    for (n = 0, x = 1; x <= size; x++) for (y = 1; y <= size; y++) n += at[cur][x][y];
    if (!s) printf("%d live cells at start (fraction %f)\n", n, n / (double)(size * size));
    else printf("%d live cells after step %d (fraction %f)\n", n, s, n / (double)(size * size));
    if (argc > 5 && 0 == strcmp("print", argv[5])) {
      if (!s) printf("Initial board:\n"); else printf("Board after step %d:\n", s);
      for (y = 1; y <= size; y++) {
        for (x = 1; x <= size; x++) printf("%c ", at[cur][x][y] ? '1' : '.');
        printf("\n");
      }
      printf("\n");
    }
  }
  return 0;
}
