// Sample Student 11
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct piece { int blank; char *text; };

int main() {
  struct piece *all = NULL;
  int n = 0, blanks = 0;
  char buf[512];

  printf("Enter a filename: ");
  scanf("%511[^\n]", buf);
  getchar();
  FILE *in = fopen(buf, "r");
  if (!in) return 1;
  while (fgets(buf, sizeof buf, in))
    for (char *p = buf; *p;) {
      int blank = *p == '<';
      p += blank;
      size_t len = strcspn(p, blank ? ">" : "<");
      all = realloc(all, (n + 1) * sizeof *all);
      all[n++] = (struct piece){blank, strndup(p, len)};
      p += len + blank;
      blanks += blank;
    }

  for (int i = 0, k = 1; i < n; i++) {
    if (!all[i].blank) continue;
    printf("(%d/%d) %s = ", k++, blanks, all[i].text);
    int c, len = 0;
    while ((c = getchar()) != '\n' && c != EOF) buf[len++] = c;
    all[i].text = strndup(buf, len);
  }
  printf("\nResult:\n");
  for (int i = 0; i < n; i++) printf("%s", all[i].text);
  return 0;
}
