/* Sample Student 15 */
#include <stdio.h>
#include <stdlib.h>
int width, height;
int alive(char *w, int x, int y) { return x >= 0 && y >= 0 && x < width && y < height && (w[y*width+x] == 'o' || w[y*width+x] == 'O'); }
int main(int argc, char **argv) {
  FILE *f = fopen(argv[1], "r"); int turns, disp;
  fscanf(f, "%d %d", &width, &height);
  fscanf(f, "%d %d", &turns, &disp);
  char *w = malloc(width * height), *v = malloc(width * height), *tmp;
  for (int i = 0; i < width * height; i++) fscanf(f, " %c", &w[i]);
  for (int t = 0; t <= turns; t++) {
    int show = t < (disp + 1) / 2 || t > turns - disp / 2;
    if (show) printf("\n-- turn %d --\n", t);
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        int n = -alive(w, x, y); char c = w[y*width+x];
        if (show) printf("%c ", c);
        for (int a = -1; a < 2; a++) for (int b = -1; b < 2; b++) n += alive(w, x + a, y + b);
        v[y*width+x] = n == 2 ? c : c == 'O' || c == ':' ? (n == 3 ? 'O' : ':') : (n == 3 ? 'o' : '.');
      }
      if (show) printf("\n");
    }
    tmp = w; w = v; v = tmp;
  }
}
