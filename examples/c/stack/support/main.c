/* Pushes every number in the input, and then pops them all. */
#include <stdio.h>

#include "stack.h"

int main(void) {
    Stack stack = {0};
    int number;
    while (scanf("%d", &number) == 1) push(&stack, number);
    int count = size(&stack);
    printf("size %d\n", count);
    while (count-- > 0) printf("%d\n", pop(&stack));
    return 0;
}
