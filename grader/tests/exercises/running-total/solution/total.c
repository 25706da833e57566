#include <stdio.h>

int main(void)
{
    int total = 0, x;
    for (;;) {
        printf("Number (0 to stop): ");
        if (scanf("%d", &x) != 1 || x == 0)
            break;
        total += x;
        printf("Total: %d\n", total);
    }
    return 0;
}
