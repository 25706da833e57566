/* Sample Student 06: keep every board, print afterwards */
#include "genlib.h"
typedef enum { Dead, Alive } stateT;
typedef struct { stateT state; bool home; } cellT;
int rows, cols;
void Show(cellT *b, int t) {
  int i;
  printf("Day %d\n::::::::::::\n", t);
  for (i = 0; i < rows * cols; i++) {
    printf(" %c", b[i].home ? (b[i].state ? 'O' : ':') : (b[i].state ? 'o' : '.'));
    if ((i + 1) % cols == 0) printf("\n");
  }
  printf("\n");
}
void main(int argc, string argv[]) {
  stream s = fopen(argv[1], "r");
  int T, D, t, i, a, b, n; char k; cellT **days;
  fscanf(s, "%d %d %d %d", &rows, &cols, &T, &D);
  days = NewArray(T + 1, cellT *);
  for (t = 0; t <= T; t++) {
    days[t] = NewArray(rows * cols, cellT);
    for (i = 0; i < rows * cols; i++)
      if (t == 0) {
        fscanf(s, " %c", &k);
        days[0][i].state = k == 'o' || k == 'O'; days[0][i].home = k == 'O' || k == ':';
      } else {
        n = 0; days[t][i] = days[t - 1][i];
        for (a = i / cols - 1; a <= i / cols + 1; a++) for (b = i % cols - 1; b <= i % cols + 1; b++)
          if (a >= 0 && b >= 0 && a < rows && b < cols && a * cols + b != i) n += days[t - 1][a * cols + b].state;
        if (n != 2) days[t][i].state = n == 3 ? Alive : Dead;
      }
  }
  printf("***** The first %d days *****\n", (D + 1) / 2);
  for (t = 0; t < (D + 1) / 2 && t <= T; t++) Show(days[t], t);
  printf("***** The last %d days *****\n", D / 2);
  for (t = T - D / 2 + 1; t <= T; t++) if (t >= 0) Show(days[t], t);
}
