/* Sample Student 55 */
#include <stdio.h>
#include <stdlib.h>
#define BORDER 2
#define LIVE 1
#define HOME 2
#define NEXT 4

int rows, columns, **flags;

/* is there anything to see within BORDER of this row (or this column)? */
int Near(int index, int isRow)
{
   int r, c, low = 0, high = 0, any = 0, k;
   for (r = 0; r < rows; r++)
      for (c = 0; c < columns; c++)
         if (flags[r][c]) {
            k = isRow ? r : c;
            any = 1;
            if (k <= index + BORDER) low = 1;
            if (k >= index - BORDER) high = 1;
         }
   return !any || (low && high);
}

int main(int argc, char *argv[])
{
   FILE *game = fopen(argv[1], "r");
   int total, display, round, r, c, i, j, count;
   char symbol, *keep;

   fscanf(game, "%d %d %d %d", &rows, &columns, &total, &display);
   flags = (int **) calloc(rows, sizeof(int *));
   keep = (char *) malloc(columns);
   for (r = 0; r < rows; r++) {
      flags[r] = (int *) calloc(columns, sizeof(int));
      for (c = 0; c < columns; c++) {
         fscanf(game, " %c", &symbol);
         while (".o:O"[flags[r][c]] != symbol) flags[r][c]++;
      }
   }
   for (round = 0; round <= total; round++) {
      if (round < (display + 1) / 2 || round > total - display / 2) {
         printf("\n<<< ROUND %d/%d >>>\n\n", round, total);
         for (c = 0; c < columns; c++) keep[c] = Near(c, 0);
         for (r = 0; r < rows; r++) {
            if (!Near(r, 1)) continue;
            for (c = 0; c < columns; c++)
               if (keep[c]) printf("%c ", ".o:O"[flags[r][c]]);
            printf("\n");
         }
      } else if (round == (display + 1) / 2)
         printf("\n(skipping ahead)\n");
      for (r = 0; r < rows; r++)
         for (c = 0; c < columns; c++) {
            count = 0;
            for (i = r - 1; i <= r + 1; i++)
               for (j = c - 1; j <= c + 1; j++)
                  if (i > -1 && j > -1 && i < rows && j < columns && !(i == r && j == c)) count += flags[i][j] & LIVE;
            if (count == 3 || (count == 2 && (flags[r][c] & LIVE))) flags[r][c] |= NEXT;
         }
      for (r = 0; r < rows; r++)
         for (c = 0; c < columns; c++) flags[r][c] = (flags[r][c] & HOME) | (flags[r][c] & NEXT ? LIVE : 0);
   }
   return 0;
}
