#include <stdio.h>
#include <stdlib.h>

int main()
{
    int size, r, c, indent;
    char pen;

    scanf("%d", &size);
    scanf("%c", &pen);
    for (r = 1; r < size * 2; r++)
    {
        indent = abs(size - r);
        for (c = 0; c < size * 2 - 1 - indent; c++)
        {
            if (c < indent)
                printf(" ");
            else
                printf("%c", pen);
        }
        printf("\n");
    }
    return 0;
}
