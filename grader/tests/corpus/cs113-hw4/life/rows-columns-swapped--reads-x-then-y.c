// Life / Sample Student
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { int xsize, ysize; char *data; } Grid;

char peek(Grid g, int x, int y) {
  return x < 0 || y < 0 || x >= g.xsize || y >= g.ysize ? '.' : g.data[y * g.xsize + x];
}

Grid nextGrid(Grid g) {
  Grid n = g;
  n.data = malloc(g.xsize * g.ysize);
  for (int y = 0; y < g.ysize; y++)
    for (int x = 0; x < g.xsize; x++) {
      int around = 0;
      char me = peek(g, x, y);
      for (int a = -1; a <= 1; a++)
        for (int b = -1; b <= 1; b++)
          around += (a || b) && tolower(peek(g, x + a, y + b)) == 'o';
      if (around == 3) me = me == '.' ? 'o' : me == ':' ? 'O' : me;
      if (around < 2 || around > 3) me = me == 'o' ? '.' : me == 'O' ? ':' : me;
      n.data[y * g.xsize + x] = me;
    }
  free(g.data);
  return n;
}

int main(int argc, char **argv) {
  Grid g;
  int turns, prints, c, i = 0;
  FILE *in = fopen(argv[1], "r");
  if (!in) { perror("life"); return 1; }
  fscanf(in, "%d %d", &g.xsize, &g.ysize);
  fscanf(in, "%d %d", &turns, &prints);
  g.data = malloc(g.xsize * g.ysize);
  while ((c = fgetc(in)) != EOF)
    if (!isspace(c)) g.data[i++] = c;
  for (int turn = 0; turn <= turns; turn++) {
    if (turn * 2 < prints || (turns - turn + 1) * 2 <= prints) {
      printf("## Turn %d ##\n", turn);
      for (int y = 0; y < g.ysize; y++) {
        fwrite(g.data + y * g.xsize, 1, g.xsize, stdout);
        putchar('\n');
      }
      putchar('\n');
    }
    g = nextGrid(g);
  }
}
