#include <stdio.h>

int main(void)
{
    int n;
    printf("Input: ");
    scanf("%d", &n);
    if (n < 2) {
        printf("%d is not prime\n", n);
        return 0;
    }
    for (int i = 2; i < n; i++) {
        if (n % i == 0) {
            printf("%d is not prime\n", n);
            break;
        }
    }
    printf("%d is prime\n", n);
    return 0;
}
