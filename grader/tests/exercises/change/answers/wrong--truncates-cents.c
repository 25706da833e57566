#include <stdio.h>

int main(void)
{
    double price, paid;
    printf("Cost?\n");
    scanf("%lf", &price);
    printf("Payment?\n");
    scanf("%lf", &paid);
    int c = (paid - price) * 100;
    printf("Change: $%.2f\n", paid - price);
    printf("Quarters: %d\nDimes: %d\n", c / 25, c % 25 / 10);
    printf("Nickels: %d\nPennies: %d\n", c % 25 % 10 / 5, c % 5);
    return 0;
}
