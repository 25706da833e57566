#include <stdio.h>

#define SECRET 42

int main(void)
{
    int guess, tries = 0;
    do {
        printf("Guess #%d: ", ++tries);
        scanf("%d", &guess);
        if (guess > SECRET)
            printf("Too high!\n");
        else if (guess < SECRET)
            printf("Too low!\n");
    } while (guess != SECRET);
    printf("You got it in %d %s.\n", tries, tries == 1 ? "try" : "tries");
    return 0;
}
