#include <stdio.h>

int main(void) {
    int n, min = 1000, max = -1000, sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        int x;
        scanf("%d", &x);
        if (x < min)
            min = x;
        if (x > max)
            max = x;
        sum += x;
    }
    printf("Min: %d\n", min);
    printf("Max: %d\n", max);
    printf("Mean: %.2f\n", (double)sum / n);
    return 0;
}
