#include <stdio.h>

int main(void) {
    int low = 1, high = 100;
    char reply[16] = "";
    while (reply[0] != 'r') {
        int guess = (low + high) / 2;
        printf("%d\n", guess);
        scanf("%15s", reply);
        if (reply[0] == 'h') low = guess + 1;
        else high = guess - 1;
    }
}
