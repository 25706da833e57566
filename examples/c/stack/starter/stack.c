#include "stack.h"

void push(Stack *stack, int value) {
    /* FIXME */
}

int pop(Stack *stack) {
    return 0; /* FIXME */
}

int size(const Stack *stack) {
    return 0; /* FIXME */
}
