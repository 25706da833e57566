typedef struct {
    struct Link *first;
    int count;
} Stack;

void push(Stack *s, int x);
int pop(Stack *s);
int size(const Stack *s);
