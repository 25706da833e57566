/* madlib - Sample Student 3 */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

string result = "";

void Add(string s) { string old = result; result = Concat(old, s); }

main()
{
   string name, row, kind, said;
   FILE *f;
   int i;

   printf("\n\t* * *  M A D L I B S  * * *\n\nName of the file to use: ");
   name = GetLine();
   f = fopen(name, "r");
   if (f == NULL) Error("%s is missing", name);
   printf("Reading %s ...\n", name);
   for (row = ReadLine(f); row != NULL; row = ReadLine(f))
   {
      for (i = 0; i < StringLength(row); i++)
      {
         if (IthChar(row, i) == '<')
         {
            kind = "";
            while (IthChar(row, ++i) != '>')
               kind = Concat(kind, CharToString(IthChar(row, i)));
            printf("I need this: %-25s", kind);
            said = GetLine();
            printf("OK, got %s\n", said);
            Add(said);
         }
         else Add(CharToString(row[i]));
      }
      Add("\n");
   }
   printf("\n\n\n%s\n\nHa ha ha.\n", result);
}
