#include <stdio.h>
#include <string.h>

int main()
{
    char buf[300];
    char keep[300] = "-";
    int nl = 0, nw = 0, len = 0, maxlen = 0;
    int i;

    while (fgets(buf, 300, stdin) != NULL && strncmp(buf, "END", 3) != 0)
    {
        nl++;
        for (i = 0; buf[i] != '\n'; i++)
        {
            if (buf[i] == ' ')
            {
                len = 0;
                continue;
            }
            len++;
            if (len == 1)
                nw++;
            if (len > maxlen && len <= i + 1)
            {
                maxlen = len;
                strncpy(keep, buf + i + 1 - len, len);
                keep[len] = '\0';
            }
        }
    }
    printf("Lines: %d\n", nl);
    printf("Words: %d\n", nw);
    printf("Longest: %s\n", keep);
    return 0;
}
