#include "genlib.h"
int h, w, hy = -1, hx = -1; char *g;
int get(int y, int x) { return y >= 0 && x >= 0 && y < h && x < w && g[y*w+x]; }
void enlarge(void) {
  int y, x, touch = 0, py = h / 2 + 1, px = w / 2 + 1; char *big;
  for (y = 0; y < h; y++) for (x = 0; x < w; x++) if (get(y, x) && (!y || !x || y == h-1 || x == w-1)) touch = 1;
  if (!touch) return;
  big = calloc(h + 2*py, w + 2*px);
  for (y = 0; y < h; y++) for (x = 0; x < w; x++) big[(y+py) * (w + 2*px) + x+px] = g[y*w+x];
  free(g); g = big; h += 2*py; w += 2*px;
  if (hy >= 0) hy += py, hx += px;
  printf("** board enlarged to %d by %d **\n", h, w);
}
int main(int argc, string argv[]) {
  int T, D, t, y, x, k, n; char c, *nx; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d%d%d%d", &h, &w, &T, &D); g = malloc(h * w);
  for (k = 0; k < h*w; k++) { fscanf(f, " %c", &c); g[k] = c == 'o' || c == 'O'; if (c == 'O' || c == ':') hy = k / w, hx = k % w; }
  for (t = 0; ; t++) {
    if (t < (D+1)/2 || t > T - D/2) {
      printf("--- Day %d ---\n", t);
      for (y = 0; y < h; y++, puts("")) for (x = 0; x < w; x++) putchar((y == hy && x == hx ? ":O" : ".o")[get(y, x)]);
    }
    if (t == T) return 0;
    enlarge(); nx = malloc(h * w);
    for (y = 0; y < h; y++) for (x = 0; x < w; x++) {
      for (n = k = 0; k < 9; k++) n += k != 4 && get(y - 1 + k/3, x - 1 + k%3);
      nx[y*w+x] = n == 3 || (n == 2 && get(y, x));
    }
    free(g); g = nx;
  }
}
