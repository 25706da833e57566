#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    cout << fixed << setprecision(2);
    while (true) {
        cout << "1) Add\n2) Subtract\n3) Multiply\n4) Divide\n5) Quit\nChoice: ";
        int choice;
        if (!(cin >> choice) || choice == 5) break;
        if (choice < 1 || choice > 5) {
            cout << "That choice is invalid\n";
            continue;
        }
        double a, b;
        cout << "First number: ";
        cin >> a;
        cout << "Second number: ";
        cin >> b;
        if (choice == 1) cout << "Result: " << a + b << "\n";
        else if (choice == 2) cout << "Result: " << a - b << "\n";
        else if (choice == 3) cout << "Result: " << a * b << "\n";
        else if (b == 0) cout << "The result is undefined\n";
        else cout << "Result: " << a / b << "\n";
    }
}
