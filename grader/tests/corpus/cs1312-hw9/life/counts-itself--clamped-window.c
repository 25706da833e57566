// Pledged: Sample Student 37. All my own work.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static bool fate(int n, bool old[][n], int y, int x) {
  int near = 0;
  for (int v = MAX(y - 1, 0); v <= MIN(y + 1, n - 1); v++)
    for (int h = MAX(x - 1, 0); h <= MIN(x + 1, n - 1); h++)
      if (old[v][h]) near++;
  if (old[y][x]) return near == 2 || near == 3;
  return near == 3;
}

static void draw(int n, bool now[][n]) {
  for (int y = 0; y < n; y++)
    for (int x = 0; x < n; x++) printf("%s%s", now[y][x] ? "1" : ".", x == n - 1 ? "\n" : " ");
  puts("");
}

int main(int argc, char **argv) {
  int n, steps;
  if (argc != 3 || !freopen(argv[1], "r", stdin) || sscanf(argv[2], "%d", &steps) != 1) return 1;
  scanf("%d", &n);
  bool now[n][n], old[n][n];
  for (int i = 0; i < n * n; i++) { char c; scanf(" %c", &c); now[i / n][i % n] = c == '1'; }
  puts("Initial board:");
  draw(n, now);
  for (int s = 0; s < steps;) {
    memcpy(old, now, sizeof now);
    for (int i = 0; i < n * n; i++) now[i / n][i % n] = fate(n, old, i / n, i % n);
    printf("Board after step %d:\n", ++s);
    draw(n, now);
  }
}
