/* game of life, part 1 (the one with srand() and rand() is the other file) */

/* Name: Sample Student 56
   Honor code: pledged
   Collaborators: none */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
static const bool rule[2][9] = {{[3] = true}, {[2] = true, [3] = true}};
void play(int n, bool b[n][n], long step, long steps) {
  bool (*next)[n] = malloc(n * n);
  if (step) printf("Board after step %ld:\n", step); else printf("Initial board:\n");
  for (int r = 0; r < n; r++, printf("\n")) for (int c = 0; c < n; c++) {
    int k = -b[r][c];
    for (int i = r - 1; i <= r + 1; i++) for (int j = c - 1; j <= c + 1; j++) if ((unsigned)i < n && (unsigned)j < n) k += b[i][j];
    next[r][c] = rule[b[r][c]][k];
    printf("%c ", b[r][c] ? '1' : '.');
  }
  printf("\n"); free(b);
  if (step < steps) play(n, next, step + 1, steps);
}
int main(int argc, char **argv) {
  int n; char ch; FILE *f = fopen(argv[1], "r");
  if (!f || fscanf(f, "%d", &n) != 1) return EXIT_FAILURE;
  bool (*b)[n] = malloc(n * n);
  for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) { fscanf(f, " %c", &ch); b[r][c] = ch == '1'; }
  play(n, b, 0, strtol(argv[2], NULL, 10));
  printf("\n\n");
}
