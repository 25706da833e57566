/* Sample Student 2: pass one collects the words, pass two tells the tale */
#include "genlib.h"
#include "simpio.h"

typedef struct cellT {
  string word;
  struct cellT *link;
} *listT;

listT Collect(stream f)
{
  char tag[250];
  listT cp;
  int c;

  do c = getc(f); while (c != EOF && c != '<');
  if (c == EOF) return NULL;
  fscanf(f, "%249[^>]>", tag);
  printf("<%s>? ", tag);
  cp = New(listT);
  cp->word = GetLine();
  cp->link = Collect(f);
  return cp;
}

void Tell(stream f, listT words)
{
  int c;

  while ((c = getc(f)) != EOF) {
    if (c == '<') {
      fscanf(f, "%*[^>]>");
      printf("%s", words->word);
      words = words->link;
    } else putchar(c);
  }
}

int main(void)
{
  stream f;
  listT words;

  printf("File: ");
  f = fopen(GetLine(), "r");
  if (!f) Error("Can't open that");
  words = Collect(f);
  rewind(f);
  Tell(f, words);
  return 0;
}
