#include <stdio.h>

int main(void) {
    int n, len = 0, sum = 0, rev = 0;
    scanf("%d", &n);
    do {
        len++;
        sum += n % 10;
        rev = rev * 10 + n % 10;
        n /= 10;
    } while (n != 0);
    printf("Digits: %d\n", len);
    printf("Sum: %d\n", sum);
    printf("Reversed: %d\n", rev);
    return 0;
}
