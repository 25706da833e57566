#include <stdio.h>

static int hanoi(int n, char from, char to, char spare) {
    if (n == 0)
        return 0;
    int moves = hanoi(n - 1, from, spare, to);
    printf("Move disk %d from %c to %c\n", n, from, to);
    return moves + 1 + hanoi(n - 1, spare, to, from);
}

int main(void) {
    int n;
    char from, to, spare;
    scanf("%d %c %c %c", &n, &from, &to, &spare);
    printf("Total moves: %d\n", hanoi(n, from, to, spare));
    return 0;
}
