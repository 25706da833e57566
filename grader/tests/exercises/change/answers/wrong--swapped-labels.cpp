#include <cmath>
#include <cstdio>
#include <iostream>
using namespace std;

int main() {
    double price, paid;
    cout << "Enter price: ";
    cin >> price;
    cout << "Enter payment: ";
    cin >> paid;
    int c = round((paid - price) * 100);
    printf("Change: $%.2f\n", c / 100.0);
    const char *names[] = {"Quarters", "Nickels", "Dimes", "Pennies"};
    int values[] = {25, 10, 5, 1};
    for (int i = 0; i < 4; i++) {
        printf("%s: %d\n", names[i], c / values[i]);
        c %= values[i];
    }
}
