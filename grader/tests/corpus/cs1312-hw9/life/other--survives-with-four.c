/* Sample Student 46; pledged; this is entirely my own work */
#include <stdio.h>
#include <stdlib.h>

enum { DEAD, LIVE };
int width;
unsigned char before[310][310], after[310][310];

int rule(int state, int crowd) {
   if (state == DEAD) return crowd == 3 ? LIVE : DEAD;
   if (crowd < 2) return DEAD;   // isolation
   if (crowd > 4) return DEAD;   // overcrowding
   return LIVE;
}

int three(int r, int c) { return before[r][c - 1] + before[r][c] + before[r][c + 1]; }

void commit(void) {
   for (int r = 1; r <= width; r++) {
      for (int c = 1; c <= width; c++) printf("%c ", (before[r][c] = after[r][c]) == LIVE ? '1' : '.');
      printf("\n");
   }
   printf("\n");
}

int main(int argc, char *argv[]) {
   FILE *start = fopen(argv[1], "r");
   char ch;
   if (start == NULL) return -1;
   fscanf(start, "%i", &width);
   for (int k = 0; k < width * width && fscanf(start, " %c", &ch) == 1; k++) after[1 + k / width][1 + k % width] = ch == '1';
   printf("Initial board:\n");
   commit();
   for (int s = 1; s <= atol(argv[2]); s++) {
      for (int r = 1; r <= width; r++)
         for (int c = 1; c <= width; c++)
            after[r][c] = rule(before[r][c], three(r - 1, c) + three(r + 1, c) + before[r][c - 1] + before[r][c + 1]);
      printf("Board after step %d:\n", s);
      commit();
   }
   return 0;
}
