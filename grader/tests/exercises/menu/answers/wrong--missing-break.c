#include <stdio.h>

int main(void)
{
    int c;
    double a = 0, b = 0;
    while (1) {
        printf("MENU: 1 add / 2 subtract / 3 multiply / 4 divide / 5 quit\n");
        scanf("%d", &c);
        if (c == 5)
            break;
        if (c >= 1 && c <= 4) {
            printf("Operands: ");
            scanf("%lf %lf", &a, &b);
        }
        switch (c) {
        case 1:
            printf("Result: %.2f\n", a + b);
            break;
        case 2:
            printf("Result: %.2f\n", a - b);
        case 3:
            printf("Result: %.2f\n", a * b);
            break;
        case 4:
            if (b == 0)
                printf("Result: undefined\n");
            else
                printf("Result: %.2f\n", a / b);
            break;
        default:
            printf("Your choice is invalid\n");
        }
    }
    return 0;
}
