// Sample Student 43
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *GetLine(char *buf) { if (!fgets(buf, 256, stdin)) *buf = 0; buf[strcspn(buf, "\n")] = 0; return buf; }
char *Concat(char *a, char *b, char *c) { char *s = malloc(strlen(a) + strlen(b) + strlen(c) + 1); sprintf(s, "%s%s%s", a, b, c); return s; }
char *fill(char *text) {
    char *open = strchr(text, '<'), *close, reply[256];
    if (!open) return text;
    close = strchr(open, '>');
    *open = *close = 0;
    printf("Please type one %s\nand then press Enter.\n> ", open + 1);
    GetLine(reply);
    return Concat(text, reply, fill(close + 1));
}
int main(void) {
    char name[256];
    printf("file> ");
    FILE *f = fopen(GetLine(name), "r");
    if (!f) return 1;
    fseek(f, 0, SEEK_END); long n = ftell(f); rewind(f);
    char *all = calloc(n + 1, 1);
    fread(all, 1, n, f);
    printf("\n\nHere goes...\n\n%s\n\nTHE END\n", fill(all));
}
