#include <stdio.h>

int main(void)
{
    int op;
    double a, b;
    printf("1 = add, 2 = subtract, 3 = multiply, 4 = divide, 5 = quit\n");
    for (;;) {
        printf("op> ");
        scanf("%d", &op);
        if (op == 5)
            return 0;
        if (op < 1 || op > 4) {
            puts("invalid");
            continue;
        }
        printf("a> ");
        scanf("%lf", &a);
        printf("b> ");
        scanf("%lf", &b);
        switch (op) {
        case 1: printf("= %.2f\n", a + b); break;
        case 2: printf("= %.2f\n", a - b); break;
        case 3: printf("= %.2f\n", a * b); break;
        default:
            if (b == 0)
                puts("undefined");
            else
                printf("= %.2f\n", a / b);
        }
    }
}
