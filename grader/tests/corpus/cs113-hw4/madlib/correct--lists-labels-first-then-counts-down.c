#include <string.h>
#include "simpio.h"
#include "strlib.h"
int main(void) {
    string *label = NULL; char tag[256]; int n = 0, i, c; FILE *f;
    do { printf("Template file name:\n> "); f = fopen(GetLine(), "r"); } while (f == NULL);
    while ((c = getc(f)) != EOF) if (c == '<') {
        fscanf(f, "%255[^>]", tag);
        label = realloc(label, (n + 1) * sizeof(string)); label[n++] = CopyString(tag);
    }
    printf("I will need %d words from you:", n);
    for (i = 0; i < n; i++) printf(" [%s]", label[i]);
    for (i = 0; i < n; i++) { printf("\nPlease type in: %s\n(%d left)\n> ", label[i], n - i); label[i] = GetLine(); }
    puts("\n----------------------------------------");
    rewind(f); i = 0;
    while ((c = getc(f)) != EOF)
        if (c == '<') { fscanf(f, "%*[^>]>"); fputs(label[i++], stdout); } else putchar(c);
    puts("\n----------------------------------------");
    return 0;
}
