/* Sample Student 46 */
#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
int main(void) {
  char *buf = NULL, *ans = NULL, *story; size_t cap = 0, acap = 0, len; int ln = 0;
  FILE *mem = open_memstream(&story, &len), *src;
  puts("+------------+\n|  MAD LIBS  |\n+------------+\nWhich file?");
  getline(&ans, &acap, stdin);
  src = fopen(strtok(ans, "\n"), "r");
  if (!src) { perror(ans); return 1; }
  while (getline(&buf, &cap, src) > 0) {
    char *rest = buf;
    printf("Reading line %d...\n", ++ln);
    for (;;) {
      fputs(strsep(&rest, "<"), mem);
      if (!rest) break;
      printf("%s (anything you like, spaces are OK)\n", strsep(&rest, ">"));
      getline(&ans, &acap, stdin);
      fwrite(ans, 1, strcspn(ans, "\n"), mem);
    }
  }
  fclose(mem);
  printf("Your story (%zu characters):\n%s\n(c) 1997 Sample Software\n", len, story);
}
