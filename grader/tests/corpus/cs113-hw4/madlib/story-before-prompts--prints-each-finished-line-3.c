/* Sample Student */
#include <stdio.h>
#include <string.h>
#include "simpio.h"

void substitute(const char *from, char *to)
{
    while (*from) {
        if (*from == '<') {
            size_t n = strcspn(++from, ">");
            printf("  %.*s: ", (int) n, from);
            strcpy(to, GetLine());
            to += strlen(to);
            from += n + 1;
        } else
            *to++ = *from++;
    }
    *to = '\0';
}

int main(void)
{
    char raw[300], cooked[8000];
    FILE *fp;

    printf("Input file: ");
    if ((fp = fopen(GetLine(), "r")) == NULL)
        Error("open failed");
    while (fgets(raw, sizeof(raw), fp) != NULL) {
        substitute(raw, cooked);
        printf("%s", cooked);
    }
    fclose(fp);
    return 0;
}
