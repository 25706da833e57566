#include <stdio.h>

int main()
{
    int a[100], n, i, lo, hi;
    double total = 0;

    scanf("%d", &n);
    for (i = 0; i < n; i++)
        scanf("%d", &a[i]);
    lo = hi = a[0];
    for (i = 0; i < n; i++)
    {
        if (a[i] < lo) lo = a[i];
        if (a[i] > hi) hi = a[i];
        total += a[i];
    }
    printf("Min: %d\nMax: %d\nMean: %.2f\n", lo, hi, total / n);
    return 0;
}
