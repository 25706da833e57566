/* Sample Student B. The story is built in a scratch file. */
#include "simpio.h"
main()
{
    FILE *in, *tmp; string s, p; int col;
    printf("Input file: "); in = fopen(GetLine(), "r");
    tmp = fopen("madlib.tmp", "w");
    while (s = ReadLine(in)) {
        for (p = s; *p; p++) {
            if (*p != '<') { fputc(*p, tmp); continue; }
            for (col = 0; *++p != '>'; col++) putchar(*p);
            do putchar('.'); while (++col < 30);
            fprintf(tmp, "%s", GetLine());
        }
        fputc('\n', tmp);
    }
    fclose(tmp); tmp = fopen("madlib.tmp", "r");
    printf("\nOnce upon a time...\n");
    while (s = ReadLine(tmp)) puts(s);
    printf("...and they all lived happily ever after.\n");
    fclose(tmp); remove("madlib.tmp");
    return 0;
}
