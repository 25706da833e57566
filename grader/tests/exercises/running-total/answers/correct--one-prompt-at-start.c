#include <stdio.h>

int main(void)
{
    long sum = 0, n;
    printf("Type whole numbers, one to a line.\nType 0 when you are done.\n");
    while (scanf("%ld", &n) == 1 && n != 0) {
        sum += n;
        printf("Total: %ld\n", sum);
    }
    return 0;
}
