#include <stdio.h>
#include <string.h>
int main() {
  char name[300], buf[300]; int c;
  fgets(name, 300, stdin); name[strcspn(name, "\n")] = 0;
  FILE *in = fopen(name, "r"), *out = tmpfile();
  while ((c = getc(in)) != EOF) {
    if (c != '<') { putc(c, out); continue; }
    fscanf(in, "%299[^>]>", buf);
    printf("<%s>? ", buf);
    while ((c = getchar()) != '\n' && c != EOF) putc(c, out);
  }
  rewind(out);
  while ((c = getc(out)) != EOF) putchar(c);
}
