#include <stdio.h>
#include <stdlib.h>

int compare(const void *p, const void *q)
{
    return *(const int *)p - *(const int *)q;
}

int main(void)
{
    int size, k;
    int list[100];
    float med;

    scanf("%d", &size);
    for (k = 0; k < size; k++)
        scanf("%d", &list[k]);
    qsort(list, size, sizeof(int), compare);

    if (size % 2 == 0)
        med = list[size / 2 - 1] + list[size / 2] / 2.0;
    else
        med = list[size / 2];

    printf("Sorted: ");
    for (k = 0; k < size; k++)
        printf("%d ", list[k]);
    printf("\nMedian: %.1f\n", med);
    return 0;
}
