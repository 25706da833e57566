/* Sample Student 65 */
#include <ctype.h>
#include "simpio.h"
#include "strlib.h"

int Count(string *pic, int height, int y, int x)
{
   int dy, dx, found = 0;
   for (dy = -1; dy <= 1; dy++)
      for (dx = -1; dx <= 1; dx++)
         if (abs(dy) != abs(dx) && y + dy >= 0 && y + dy < height && x + dx >= 0)
            found += toupper(pic[y + dy][x + dx]) == 'O';
   return found;
}

void Run(string *pic, int height, int now, int end, int many)
{
   string *next = NewArray(height, string);
   int y, x, k;

   if (now < (many + 1) / 2 || now > end - many / 2) {
      printf("The colony at time %d looks like this...\n\n", now);
      for (y = 0; y < height; y++) printf("     %s\n", pic[y]);
      printf("\n");
   }
   for (y = 0; y < height; y++)
      for (next[y] = CopyString(pic[y]), x = 0; pic[y][x]; x++) {
         k = Count(pic, height, y, x);
         if (k == 2) continue;
         if (pic[y][x] == ':' || pic[y][x] == 'O') next[y][x] = k == 3 ? 'O' : ':';
         else next[y][x] = k == 3 ? 'o' : '.';
      }
   if (now < end) Run(next, height, now + 1, end, many);
}

main(int argc, string argv[])
{
   FILE *f = fopen(argv[1], "r");
   int height = atoi(ReadLine(f)), end, many, y;
   string *pic = NewArray(height, string);

   sscanf(ReadLine(f), "%d %d", &end, &many);
   for (y = 0; y < height; y++) pic[y] = ReadLine(f);
   Run(pic, height, 0, end, many);
}
