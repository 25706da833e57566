#include <stdio.h>

int main() {
    int n, a[100];
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &a[i]);
    for (int i = 0; i < n - 1; i++) {
        for (int j = 0; j < n - 1 - i; j++) {
            if (a[j] > a[j + 1]) {
                int t = a[j];
                a[j] = a[j + 1];
                a[j + 1] = t;
            }
        }
    }
    printf("Sorted:");
    for (int i = 0; i < n; i++)
        printf(" %d", a[i]);
    if (n % 2 == 1)
        printf("\nMedian: %.1f\n", (double)a[n / 2]);
    else
        printf("\nMedian: %.1f\n", (a[n / 2 - 1] + a[n / 2]) / 2.0);
    return 0;
}
