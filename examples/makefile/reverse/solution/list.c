#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

int main(void) {
    struct node *head = NULL;
    int value;
    while (scanf("%d", &value) == 1) {
        struct node *node = malloc(sizeof *node);
        *node = (struct node){value, head};
        head = node;
    }
    while (head != NULL) {
        struct node *next = head->next;
        printf("%d\n", head->value);
        free(head);
        head = next;
    }
    return 0;
}
