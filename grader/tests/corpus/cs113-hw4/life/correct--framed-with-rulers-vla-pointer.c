// life, by Sample Student 02
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int R, C, hr = -1, hc = -1;
void edge(void) { printf("    +"); for (int j = 0; j < C; j++) printf("--"); printf("-+\n"); }
int main(int ac, char *av[]) {
  int last, show;
  FILE *in = fopen(av[1], "r");
  fscanf(in, "%d %d %d %d", &R, &C, &last, &show);
  char (*g)[C + 2] = calloc(R + 2, sizeof *g), (*old)[C + 2] = calloc(R + 2, sizeof *old);
  for (int i = 1; i <= R; i++) for (int j = 1; j <= C; j++) {
    char x; fscanf(in, " %c", &x);
    if (strchr("oO", x)) g[i][j] = 1;
    if (strchr(":O", x)) hr = i, hc = j;
  }
  for (int t = 0; t <= last; t++) {
    if (2 * t < show || last - t < show / 2) {
      printf("[ round #%03d ]\n      ", t);
      for (int j = 1; j <= C; j++) printf("%d ", j % 10);
      printf("\n"); edge();
      for (int i = 1; i <= R; i++) {
        printf("%3d | ", i);
        for (int j = 1; j <= C; j++) printf("%c ", i == hr && j == hc ? (g[i][j] ? 'O' : ':') : g[i][j] ? 'o' : '.');
        printf("|\n");
      }
      edge();
    }
    memcpy(old, g, (R + 2) * sizeof *g);
    for (int i = 1; i <= R; i++) for (int j = 1; j <= C; j++) {
      int n = old[i-1][j-1] + old[i-1][j] + old[i-1][j+1] + old[i][j-1] + old[i][j+1] + old[i+1][j-1] + old[i+1][j] + old[i+1][j+1];
      g[i][j] = (n | old[i][j]) == 3;
    }
  }
  return 0;
}
