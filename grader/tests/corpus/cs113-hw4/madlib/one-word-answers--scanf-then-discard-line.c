#include <stdio.h>
#include <string.h>
char story[100000];
int main(void) {
  char fn[200], kind[210], word[200]; int c, n = 0;
  printf("Story file? "); scanf("%s", fn);
  FILE *f = fopen(fn, "r");
  while ((c = fgetc(f)) != EOF)
    if (c == '<') {
      fscanf(f, "%[^>]>", kind);
      printf("I need one %s! ", kind);
      scanf("%s", word);
      while ((c = getchar()) != '\n' && c != EOF); /* clear the buffer */
      strcpy(story + n, word); n += strlen(word);
    } else story[n++] = c;
  printf("\n=== RESULT ===\n%s\n", story);
  return 0;
}
