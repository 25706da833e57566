#include <ctype.h>
#include <stdio.h>

int main(void)
{
    int key, c;
    scanf("%d", &key);
    getchar();
    while ((c = getchar()) != '\n' && c != EOF)
    {
        if (isupper(c))
            c = 'A' + (c - 'A' + key) % 26;
        else if (islower(c))
            c = 'a' + (c - 'a' + key) % 26;
        putchar(c);
    }
    putchar('\n');
    return 0;
}
