#include <stdio.h>

int main(void) {
    int low = 1, high = 100;
    char reply[16];
    do {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf("%15s", reply) != 1) return 1;
        if (reply[0] == 'h') low = guess + 1;
        if (reply[0] == 'l') high = guess - 1;
    } while (reply[0] != 'r');
    return 0;
}
