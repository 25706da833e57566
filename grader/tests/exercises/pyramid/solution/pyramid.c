#include <stdio.h>

int main(void)
{
    int height;
    do {
        printf("Height: ");
        if (scanf("%d", &height) != 1)
            return 1;
    } while (height < 1 || height > 8);

    for (int row = 1; row <= height; row++) {
        for (int col = 0; col < height; col++)
            putchar(col < height - row ? ' ' : '#');
        putchar('\n');
    }
    return 0;
}
