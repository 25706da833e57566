#include <stdio.h>

int main(void)
{
    int n, x, sum = 0;
    printf("Count: ");
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        printf("Number %d: ", i);
        scanf("%d", &x);
        sum += x;
    }
    printf("The average is %.2f\n", (double)sum / n);
    return 0;
}
