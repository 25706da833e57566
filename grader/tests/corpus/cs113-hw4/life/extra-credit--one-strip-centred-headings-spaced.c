#include <stdio.h>
#include <stdlib.h>
struct pic { int t, h, w; char **r; } *keep;
struct pic blank(int t, int h, int w) {
  struct pic p = {t, h, w, malloc(h * sizeof(char *))};
  for (int i = 0; i < h; i++) p.r[i] = malloc(w);
  return p;
}
int ch(struct pic p, int i, int j) { return i < 0 || j < 0 || i >= p.h || j >= p.w ? '.' : p.r[i][j]; }
int al(struct pic p, int i, int j) { return ch(p, i, j) == 'o' || ch(p, i, j) == 'O'; }
int main(int c, char **v) {
  int h, w, T, D, n = 0; FILE *f = fopen(v[1], "r");
  fscanf(f, "%d%d%d%d", &h, &w, &T, &D);
  struct pic p = blank(0, h, w);
  for (int i = 0; i < h * w; i++) fscanf(f, " %c", &p.r[i / w][i % w]);
  for (int t = 0; t <= T; t++) {
    if (t * 2 < D || (T - t + 1) * 2 <= D) { keep = realloc(keep, ++n * sizeof p); keep[n - 1] = p; }
    int g = 0;
    for (int i = 0; i < p.h; i++) g |= al(p, i, 0) | al(p, i, p.w - 1);
    for (int j = 0; j < p.w; j++) g |= al(p, 0, j) | al(p, p.h - 1, j);
    struct pic q = blank(t + 1, p.h + 2 * g, p.w + 2 * g);
    for (int i = -g; i < p.h + g; i++) for (int j = -g; j < p.w + g; j++) {
      int s = 0, o = ch(p, i, j);
      for (int a = -1; a < 2; a++) for (int b = -1; b < 2; b++) s += al(p, i + a, j + b);
      s = s == 3 || s == 4 && al(p, i, j);
      q.r[i + g][j + g] = o == 'O' || o == ':' ? s ? 'O' : ':' : s ? 'o' : '.';
    }
    p = q;
  }
  for (int k = 0; k < n; k++) printf("%*s%-*d", keep[k].w, "t=", keep[k].w + 4, keep[k].t);
  puts("");
  for (int i = 0; i < keep[n - 1].h; i++, puts(""))
    for (int k = 0; k < n; k++, printf("    "))
      for (int j = 0; j < keep[k].w; j++) printf("%c ", i < keep[k].h ? keep[k].r[i][j] : ' ');
}
