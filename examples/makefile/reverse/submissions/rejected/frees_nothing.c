#include <stdio.h>
#include <stdlib.h>

typedef struct cell { int n; struct cell *rest; } cell;

int main(void) {
    cell *top = NULL;
    for (int n; scanf("%d", &n) > 0;) {
        cell *c = malloc(sizeof(cell));
        c->n = n;
        c->rest = top;
        top = c;
    }
    for (cell *c = top; c; c = c->rest) printf("%d\n", c->n);
}
