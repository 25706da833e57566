#include <string.h>
#include "simpio.h"
int main(void) {
    char out[4000], *s, *e; FILE *f; int n;
    puts("MADLIBS"); printf("file> "); f = fopen(GetLine(), "r");
    while ((s = ReadLine(f))) {
        for (n = 0; *s; s++)
            if (*s == '<') {
                e = strchr(s, '>'); *e = 0;
                printf("Type a %s and hit return\n", s + 1);
                n += sprintf(out + n, "%s", GetLine());
                s = e;
            } else out[n++] = *s;
        printf("%.*s\n", n, out);
    }
    return 0;
}
