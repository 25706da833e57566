#include <stdio.h>

int main(void) {
    char reply[16] = "";
    for (int guess = 1; reply[0] != 'r'; guess++) {
        printf("%d\n", guess);
        fflush(stdout);
        scanf("%15s", reply);
    }
}
