#include <stdio.h>

int main(void)
{
    double price, paid;
    printf("What does it cost? $");
    scanf("%lf", &price);
    printf("What did you pay? $");
    scanf("%lf", &paid);
    int c = (int)((paid - price) * 100 + 0.5);
    printf("You get $%.2f back: %d quarters, %d dimes, %d nickels and %d pennies.\n",
           c / 100.0, c / 25, c % 25 / 10, c % 25 % 10 / 5, c % 5);
    return 0;
}
