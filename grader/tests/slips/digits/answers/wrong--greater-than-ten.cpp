#include <iostream>
using namespace std;

int countDigits(int x) {
    int c = 1;
    while (x > 10) {
        x = x / 10;
        c++;
    }
    return c;
}

int addDigits(int x) {
    int s = 0;
    for (; x > 0; x /= 10)
        s += x % 10;
    return s;
}

int flip(int x) {
    int r = 0;
    for (; x > 0; x /= 10)
        r = r * 10 + x % 10;
    return r;
}

int main() {
    int x;
    cin >> x;
    cout << "Digits: " << countDigits(x) << endl;
    cout << "Sum: " << addDigits(x) << endl;
    cout << "Reversed: " << flip(x) << endl;
}
