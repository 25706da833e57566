#include <stdio.h>

void toh(int n, char s, char t, char x) {
    if (n <= 0)
        return;
    if (n == 1) {
        printf("Move disk 1 from %c to %c\n", s, t);
    }
    toh(n - 1, s, x, t);
    printf("Move disk %d from %c to %c\n", n, s, t);
    toh(n - 1, x, t, s);
}

int main() {
    int n, total = 0;
    char s[4], t[4], x[4];
    scanf("%d %s %s %s", &n, s, t, x);
    toh(n, s[0], t[0], x[0]);
    for (int i = 0; i < n; i++)
        total = total * 2 + 1;
    printf("Total moves: %d\n", total);
    return 0;
}
