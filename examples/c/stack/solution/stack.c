#include "stack.h"

#include <stdlib.h>

void push(Stack *stack, int value) {
    Node *node = malloc(sizeof *node);
    *node = (Node){value, stack->top};
    stack->top = node;
}

int pop(Stack *stack) {
    Node top = *stack->top;
    free(stack->top);
    stack->top = top.next;
    return top.value;
}

int size(const Stack *stack) {
    int count = 0;
    for (Node *node = stack->top; node != NULL; node = node->next) count++;
    return count;
}
