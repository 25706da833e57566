/* Sample Student 50 */
#include <stdio.h>
#include "simpio.h"
int main(void)
{
    FILE *in, *tmp = tmpfile(); int c, inside = 0;
    printf("Input file: ");
    in = fopen(GetLine(), "r");
    while ((c = getc(in)) != EOF) {
        if (c == '<') { inside = 1; printf("  "); continue; }
        if (c == '>' && inside) { printf(": "); fputs(GetLine(), tmp); inside = 0; }
        if (inside) putchar(c); else putc(c, tmp);
    }
    printf("\n");
    for (rewind(tmp); (c = getc(tmp)) != EOF;) putchar(c);
    return 0;
}
