#include <stdio.h>
#include <string.h>

int main(void) {
    char reply[16] = "";
    int guess = 64;
    setbuf(stdout, NULL);
    for (int step = 32; strcmp(reply, "right") != 0; step /= 2) {
        printf("%d\n", guess);
        scanf("%15s", reply);
        guess += strcmp(reply, "higher") == 0 ? step : -step;
    }
}
