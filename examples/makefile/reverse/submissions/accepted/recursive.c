#include <stdio.h>
#include <stdlib.h>

typedef struct cell { int n; struct cell *rest; } cell;

void empty(cell *c) {
    if (!c) return;
    printf("%d\n", c->n);
    empty(c->rest);
    free(c);
}

int main(void) {
    cell *top = NULL;
    for (int n; scanf("%d", &n) > 0;) {
        cell *c = calloc(1, sizeof(cell));
        c->n = n;
        c->rest = top;
        top = c;
    }
    empty(top);
}
