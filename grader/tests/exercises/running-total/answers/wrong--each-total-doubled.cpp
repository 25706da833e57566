#include <iostream>
using namespace std;

int add(int total, int x) {
    cout << "Total: " << total + x << endl;
    return total + x;
}

int main() {
    int total = 0, x;
    cout << "Value? ";
    while (cin >> x && x != 0) {
        total = add(total, x);
        cout << "Total: " << total << endl;
        cout << "Value? ";
    }
}
