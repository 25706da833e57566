#include <stdlib.h>
#include "stack.h"

struct Link { int x; struct Link *rest; };

void push(Stack *s, int x) {
    struct Link *link = malloc(sizeof(struct Link));
    link->x = x;
    link->rest = s->first;
    s->first = link;
    s->count++;
}

int pop(Stack *s) {
    int x = s->first->x;
    s->count--;
    return x;
}

int size(const Stack *s) { return s->count; }
