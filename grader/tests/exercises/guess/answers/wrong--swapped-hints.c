#include <stdio.h>

int main(void)
{
    int g = 0, n = 0;
    while (g != 42) {
        printf("Enter a guess\n");
        scanf("%d", &g);
        n++;
        if (42 > g)
            printf("Too high\n");
        if (42 < g)
            printf("Too low\n");
    }
    printf("Guesses: %d\n", n);
    return 0;
}
