/* Sample Student.
   Extra credit: life moves at most one square per round, so I allocate that
   much room on every side and widen the printed window as life spreads. */
#include "simpio.h"

typedef struct {
  int stride, top, bottom, left, right;
  long base;
  char *now, *later;
} lifeBoardT;

void UpdateBoard(lifeBoardT *b)
{
  int r, c, n, s = b->stride;
  int r0 = b->top - 1, r1 = b->bottom + 1, c0 = b->left - 1, c1 = b->right + 1;
  char *p;

  for (r = r0; r <= r1; r++)
    for (c = c0; c <= c1; c++) {
      p = b->now + r*s + c;
      n = p[-s-1] + p[-s] + p[-s+1] + p[-1] + p[1] + p[s-1] + p[s] + p[s+1];
      if (b->later[r*s + c] = (n == 3 || n == 2 && *p)) {
        if (r < b->top) b->top = r;
        if (r > b->bottom) b->bottom = r;
        if (c < b->left) b->left = c;
        if (c > b->right) b->right = c;
      }
    }
  p = b->now; b->now = b->later; b->later = p;
}

void PrintBoard(lifeBoardT *b, int t)
{
  int r, c, i;

  printf("\n\n<<< t: %d >>>\n", t);
  for (r = b->top - 1; r <= b->bottom + 1; r++) {
    for (c = b->left - 1; c <= b->right + 1; c++) {
      i = r * b->stride + c;
      if (b->now[i]) putchar(i == b->base ? 'O' : 'o');
      else putchar(i == b->base ? ':' : '.');
    }
    putchar('\n');
  }
}

int main(int argc, char *argv[])
{
  lifeBoardT b;
  stream in = fopen(argv[1], "r");
  int h, w, n, d, pad, r, c, t;
  string row;

  if (in == NULL) Error("Which file?");
  sscanf(ReadLine(in), "%d%d", &h, &w);
  sscanf(ReadLine(in), "%d%d", &n, &d);
  pad = n + 3;
  b.stride = w + 2*pad;
  b.now = calloc(h + 2*pad, b.stride);
  b.later = calloc(h + 2*pad, b.stride);
  b.top = b.left = pad; b.bottom = pad + h - 1; b.right = pad + w - 1;
  b.base = -1;
  for (r = pad; r <= b.bottom; r++)
    for (row = ReadLine(in), c = pad; c <= b.right; c++, row++) {
      b.now[r*b.stride + c] = *row == 'o' || *row == 'O';
      if (*row == 'O' || *row == ':') b.base = r*b.stride + c;
    }
  for (t = 0; t <= n; t++) {
    if (d == n ? t < d : (t < d - d/2 || t > n - d/2)) PrintBoard(&b, t);
    UpdateBoard(&b);
  }
  printf("\nGame over.\n");
  return 0;
}
