#include <stdio.h>

int main(void) {
    int numbers[100], count = 0, spare;
    while (scanf("%d", &numbers[count]) > 0) count++;
    while (count > 0) printf("%d\n", numbers[--count]);
}
