typedef struct Node {
    int value;
    struct Node *next;
} Node;

/* All zeros is an empty stack. */
typedef struct {
    Node *top;
} Stack;

void push(Stack *stack, int value);
int pop(Stack *stack);
int size(const Stack *stack);
