/* Sample Student 21 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int rows, cols; char *now, *before;
int was(int r, int c) { return r >= 0 && c >= 0 && r < rows && c < cols && strchr("Oo", before[r * cols + c]) != NULL; }
void tick(void) {
  memcpy(before, now, rows * cols);
  for (int r = 0; r < rows; r++) for (int c = 0; c < cols; c++) {
    int n = was(r-1,c-1) + was(r-1,c) + was(r-1,c+1) + was(r,c-1) + was(r,c+1) + was(r+1,c-1) + was(r+1,c) + was(r+1,c+1);
    char *p = &now[r * cols + c];
    if (n == 3) *p = strchr(":O", *p) ? 'O' : 'o'; else if (n != 2) *p = strchr(":O", *p) ? ':' : '.';
  }
}
int main(int argc, char **argv) {
  int rounds, display; FILE *f = fopen(argv[1], "r");
  fscanf(f, "%d %d %d %d", &rows, &cols, &rounds, &display);
  now = malloc(rows * cols); before = malloc(rows * cols);
  for (int i = 0; i < rows * cols; i++) fscanf(f, " %c", now + i);
  for (int i = 0; i < rounds; i++) {
    if (i < (display + 1) / 2 || i >= rounds - display / 2) {
      printf("t=%d\n", i);
      for (int r = 0; r < rows; r++) { fwrite(now + r * cols, 1, cols, stdout); puts(""); }
      puts("\n");
    }
    tick();
  }
}
