/* Sample Student 5. Prints only the part that matters, as in the assignment. */
#include "genlib.h"

typedef struct { int m, n, hi, hj; char *a; } lifeBoardT;

int Get(lifeBoardT *B, int i, int j)
{
  if (i < 0 || j < 0 || i >= B->m || j >= B->n) return 0;
  return B->a[j * B->m + i];
}

void Display(lifeBoardT *B, int t)
{
  int top = B->m, bot = -1, lft = B->n, rgt = -1, i, j;

  for (i = 0; i < B->m; i++)
    for (j = 0; j < B->n; j++)
      if (Get(B, i, j) || (i == B->hi && j == B->hj)) {
        if (i < top) top = i;
        if (i > bot) bot = i;
        if (j < lft) lft = j;
        if (j > rgt) rgt = j;
      }
  if (bot < 0) top = bot = lft = rgt = 0;
  printf("t=%d\n", t);
  for (i = top - 1; i <= bot + 1; i++) {
    for (j = lft - 1; j <= rgt + 1; j++)
      if (i == B->hi && j == B->hj) putchar(Get(B, i, j) ? 'O' : ':');
      else putchar(Get(B, i, j) ? 'o' : '.');
    putchar('\n');
  }
  printf("\n\n");
}

void Step(lifeBoardT *B)
{
  char *z = NewArray(B->m * B->n, char);
  int k, d, s;

  for (k = 0; k < B->m * B->n; k++) {
    for (s = d = 0; d < 9; d++)
      if (d != 4) s += Get(B, k % B->m + d % 3 - 1, k / B->m + d / 3 - 1);
    z[k] = B->a[k] ? (s > 1 && s < 4) : (s == 3);
  }
  FreeBlock(B->a);
  B->a = z;
}

int main(int argc, string argv[])
{
  lifeBoardT B = {0, 0, -9, -9, NULL};
  int end, num, i, j;
  char x;
  FILE *f = fopen(argv[1], "r");

  if (!f) Error("no file");
  fscanf(f, "%d %d %d %d", &B.m, &B.n, &end, &num);
  B.a = NewArray(B.m * B.n, char);
  for (i = 0; i < B.m; i++)
    for (j = 0; j < B.n; j++) {
      fscanf(f, " %c", &x);
      B.a[j * B.m + i] = (x == 'o' || x == 'O');
      if (x == ':' || x == 'O') { B.hi = i; B.hj = j; }
    }
  for (i = 0; i <= end; i++) {
    if (2 * i < num || 2 * (end - i + 1) <= num) Display(&B, i);
    Step(&B);
  }
  return 0;
}
