// Sample Student. Pledged; this is entirely my own work.
#include <stdio.h>
#include <stdlib.h>

int neighbors(int n, int b[n][n], int row, int col) {
  int sum = 0;
  for (int i = row - 1; i <= row + 1; i++)
    for (int j = col - 1; j <= col + 1; j++) {
      if (i == row && j == col) ;   // don't count the cell itself
      if (i >= 0 && i < n && j >= 0 && j < n) sum += b[i][j];
    }
  return sum;
}

void print(int n, int b[n][n]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++) printf(b[i][j] ? "1 " : ". ");
    puts("");
  }
  puts("");
}

int main(int argc, char *argv[]) {
  FILE *f = argc == 3 ? fopen(argv[1], "r") : NULL;
  int n;
  if (!f || fscanf(f, "%d", &n) != 1) return 1;
  int b[n][n], counts[n][n];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) { char c; fscanf(f, " %c", &c); b[i][j] = c == '1'; }
  puts("Initial board:");
  print(n, b);
  for (int s = 1; s <= atol(argv[2]); s++) {
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++) counts[i][j] = neighbors(n, b, i, j);
    for (int i = 0; i < n; i++)
      for (int j = 0; j < n; j++)
        if (b[i][j]) b[i][j] = counts[i][j] == 2 || counts[i][j] == 3;
        else b[i][j] = counts[i][j] == 3;
    printf("Board after step %d:\n", s);
    print(n, b);
  }
}
