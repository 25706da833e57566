#include <stdio.h>

int main(void)
{
    int year;
    printf("Leap year, yes or no\nYear: ");
    scanf("%d", &year);
    if (year % 4 == 0)
        printf("yes\n");
    else
        printf("no\n");
    return 0;
}
