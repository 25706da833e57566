/* Sample Student 8 */
#include "genlib.h"
#include "simpio.h"

typedef enum { Copying, Asking } modeT;

int main(void)
{
  modeT mode = Copying;
  FILE *src, *dst;
  string text;
  int ch;

  printf("Tell me the file name: ");
  if (!(src = fopen(GetLine(), "r"))) Error("fopen failed");
  dst = fopen("out.txt", "w+");
  while ((ch = getc(src)) != EOF) {
    switch (ch) {
      case '<':
        mode = Asking;
        printf("Type in: ");
        continue;
      case '>':
        if (mode == Asking) {
          printf("\n");
          fprintf(dst, "%s", GetLine());
        }
        mode = Copying;
    }
    putc(ch, mode == Asking ? stdout : dst);
  }
  rewind(dst);
  printf("\n** Finished story **\n");
  while ((text = ReadLine(dst)) != NULL) puts(text);
  return 0;
}
