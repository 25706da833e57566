/* Prints the sum of the numbers in its input. */
#include <stdio.h>

int main(void) {
    /* FIXME: read the numbers, and print their sum. */
    return 0;
}
