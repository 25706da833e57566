#include <stdio.h>

int main(void)
{
    int h = 0;
    while (h < 1 || h > 8) {
        puts("How tall should it be (1-8)?");
        scanf("%d", &h);
    }
    for (int i = 1; i <= h; i++)
        printf("%*.*s\n", h, i, "########");
    return 0;
}
