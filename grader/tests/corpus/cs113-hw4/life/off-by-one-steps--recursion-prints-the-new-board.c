/* Sample Student. The simulation is recursive like the snowflake was. */
#include "genlib.h"

typedef struct { int h, w, base; int *live; } lifeBoardT;
int finalRound, toShow;

int Value(lifeBoardT b, int i, int j)
{
  if (i == -1 || j == -1 || i == b.h || j == b.w) return 0;
  return b.live[i*b.w + j];
}

void Display(lifeBoardT b, int t)
{
  int i, j;
  printf("~~~ Life at time %d ~~~\n", t);
  for (i = 0; i < b.h; i++) {
    for (j = 0; j < b.w; j++)
      printf("%s", i*b.w + j == b.base ? (Value(b,i,j) ? "O" : ":") : (Value(b,i,j) ? "o" : "."));
    printf("\n");
  }
  printf("\n");
}

void Play(lifeBoardT b, int t)
{
  lifeBoardT nb = b;
  int i, j, k, n;
  if (t > finalRound) return;
  nb.live = NewArray(b.h * b.w, int);
  for (i = 0; i < b.h; i++)
    for (j = 0; j < b.w; j++) {
      n = -Value(b, i, j);
      for (k = 0; k < 9; k++) n += Value(b, i + k%3 - 1, j + k/3 - 1);
      nb.live[i*b.w + j] = (n == 2) ? Value(b, i, j) : (n == 3);
    }
  if (t < (toShow+1)/2 || t > finalRound - toShow/2) Display(nb, t);
  FreeBlock(b.live);
  Play(nb, t+1);
}

int main(int argc, string argv[])
{
  lifeBoardT b;
  FILE *f = fopen(argv[1], "r");
  char c;
  int i;
  if (!f) Error("file problem");
  fscanf(f, "%d%d%d%d", &b.h, &b.w, &finalRound, &toShow);
  b.live = NewArray(b.h * b.w, int);
  for (b.base = -1, i = 0; i < b.h * b.w; i++) {
    fscanf(f, " %c", &c);
    b.live[i] = (c == 'o') + (c == 'O');
    if (c == ':' || c == 'O') b.base = i;
  }
  Play(b, 0);
  return 0;
}
