#include <iomanip>
#include <iostream>
using namespace std;

int menu() {
    cout << "\n+--------------+\n| [1] Add      |\n| [2] Subtract |\n"
         << "| [3] Multiply |\n| [4] Divide   |\n| [5] Quit     |\n"
         << "+--------------+\nSelect (1-5): ";
    int c;
    cin >> c;
    return c;
}

int main() {
    for (int c = menu(); c != 5; c = menu()) {
        if (c < 1 || c > 4) {
            cout << "Sorry, invalid option." << endl;
            continue;
        }
        double x, y;
        cout << "Enter 2 numbers, one to a line:" << endl;
        cin >> x >> y;
        if (c == 4 && y == 0) {
            cout << "That division is undefined." << endl;
            continue;
        }
        double r = c == 1 ? x + y : c == 2 ? x - y : c == 3 ? x * y : x / y;
        cout << "The answer is " << fixed << setprecision(2) << r << "." << endl;
    }
    cout << "Goodbye!" << endl;
}
