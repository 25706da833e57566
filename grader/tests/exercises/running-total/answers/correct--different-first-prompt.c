#include <stdio.h>

int main(void)
{
    int n, total = 0;
    printf("First number: ");
    fflush(stdout);
    scanf("%d", &n);
    while (n) {
        total = total + n;
        printf("Total: %d\n", total);
        printf("Another (0 quits): ");
        fflush(stdout);
        scanf("%d", &n);
    }
    return 0;
}
