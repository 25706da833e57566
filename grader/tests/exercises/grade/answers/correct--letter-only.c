#include <stdio.h>

int main(void)
{
    int s;
    scanf("%d", &s);
    printf("%c\n", "FFFFFFDCBAA"[s / 10]);
    return 0;
}
