#include <stdio.h>
#include <string.h>

int main()
{
    char number[20];
    int i, length, total = 0;
    long result = 0;

    scanf("%s", number);
    length = strlen(number);
    for (i = length - 1; i >= 0; i--)
    {
        int digit = number[i] - '0';
        total =+ digit;
        result = result * 10 + digit;
    }
    printf("Digits: %d\nSum: %d\nReversed: %ld\n", length, total, result);
    return 0;
}
