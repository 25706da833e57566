#include <stdio.h>

int main(void)
{
    int h;
    do {
        printf("Height:");
        scanf("%d", &h);
    } while (h < 1 || h > 8);
    for (int i = 0; i < h; i++) {
        for (int s = 0; s < h - i; s++)
            printf(" ");
        for (int k = 0; k <= i; k++)
            printf("#");
        printf("\n");
    }
    return 0;
}
