/* Sample Student
 * Only the interesting part of the board is printed (2 cells of padding). */
#include <stdio.h>
#include <stdlib.h>
#define MIN(a,b) ((a)<(b)?(a):(b))
#define MAX(a,b) ((a)>(b)?(a):(b))
#define AT(p,r,c) (p)[((r)+1)*(cols+2)+(c)+1]

int rows, cols, hr = -1, hc = -1;

void picture(short *w, int round)
{
  int r, c, top = rows, bot = -1, lft = cols, rgt = -1;
  for (r = 0; r < rows; r++)
    for (c = 0; c < cols; c++)
      if (AT(w,r,c) || (r == hr && c == hc)) {
        top = MIN(top, r); bot = MAX(bot, r);
        lft = MIN(lft, c); rgt = MAX(rgt, c);
      }
  if (bot < 0) top = bot = lft = rgt = 0;
  printf("--- Round #%d ---\n", round);
  for (r = MAX(top-2, 0); r <= MIN(bot+2, rows-1); r++) {
    printf("    ");
    for (c = MAX(lft-2, 0); c <= MIN(rgt+2, cols-1); c++)
      if (r == hr && c == hc) putchar(AT(w,r,c) ? 'O' : ':');
      else putchar(AT(w,r,c) ? 'o' : '.');
    putchar('\n');
  }
  putchar('\n');
}

int main(int argc, char *argv[])
{
  FILE *fp = fopen(argv[1], "r");
  int sim, disp, half, n, r, c, ch, s;
  short *now, *nxt, *tmp;

  if (fp == NULL) return 1;
  fscanf(fp, "%d %d", &rows, &cols);
  fscanf(fp, "%d %d", &sim, &disp);
  now = (short *) calloc((rows+2)*(cols+2), sizeof(short));
  nxt = (short *) calloc((rows+2)*(cols+2), sizeof(short));
  for (n = 0; (ch = getc(fp)) != EOF; ) {
    if (ch <= ' ') continue;
    r = n / cols; c = n++ % cols;
    if (ch == 'O' || ch == ':') { hr = r; hc = c; }
    AT(now,r,c) = (ch == 'o' || ch == 'O');
  }
  half = (disp + 1) / 2;        /* round both halves up */
  for (n = 0; n <= sim; n++) {
    if (n < half || n > sim - half) picture(now, n);
    for (r = 0; r < rows; r++)
      for (c = 0; c < cols; c++) {
        s = AT(now,r-1,c-1) + AT(now,r-1,c) + AT(now,r-1,c+1) + AT(now,r,c-1) + AT(now,r,c+1)
          + AT(now,r+1,c-1) + AT(now,r+1,c) + AT(now,r+1,c+1);
        AT(nxt,r,c) = (s | AT(now,r,c)) == 3;
      }
    tmp = now; now = nxt; nxt = tmp;
  }
  return 0;
}
