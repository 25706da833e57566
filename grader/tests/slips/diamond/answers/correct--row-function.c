#include <stdio.h>

void row(int spaces, int marks, char c) {
    for (int i = 0; i < spaces; i++)
        putchar(' ');
    for (int i = 0; i < marks; i++)
        putchar(c);
    putchar('\n');
}

int main(void) {
    int n;
    char c;
    scanf("%d %c", &n, &c);
    for (int k = 1; k <= n; k++)
        row(n - k, 2 * k - 1, c);
    for (int k = n - 1; k >= 1; k--)
        row(n - k, 2 * k - 1, c);
    return 0;
}
