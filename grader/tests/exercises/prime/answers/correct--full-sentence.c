#include <stdio.h>

int main(void)
{
    int n, divisors = 0;
    printf("Which number shall I test? ");
    scanf("%d", &n);
    for (int i = 1; i <= n; i++)
        if (n % i == 0)
            divisors++;
    if (divisors == 2)
        printf("The number %d is a prime number.\n", n);
    else
        printf("The number %d is not a prime number.\n", n);
    return 0;
}
