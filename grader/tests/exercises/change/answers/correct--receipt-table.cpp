#include <cmath>
#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    double price, paid;
    cout << "Item price: ";
    cin >> price;
    cout << "Cash given: ";
    cin >> paid;
    long left = lround((paid - price) * 100);
    cout << "\n------------------\n";
    cout << "CHANGE  " << setw(10) << fixed << setprecision(2) << left / 100.0 << "\n";
    cout << "------------------\n";
    const char *name[] = {"quarters", "dimes   ", "nickels ", "pennies "};
    int value[] = {25, 10, 5, 1};
    for (int i = 0; i < 4; i++) {
        cout << name[i] << setw(10) << left / value[i] << "\n";
        left %= value[i];
    }
}
