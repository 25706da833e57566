#include <iostream>
#include <string>
using namespace std;

int main() {
    int h;
    cout << "Enter the height: ";
    cin >> h;
    while (h < 1 || h > 8) {
        cout << "It has to be from 1 to 8. Try again: ";
        cin >> h;
    }
    for (int i = 1; i <= h; i++) {
        cout << string(h - i, ' ') << string(i, '#') << endl;
    }
}
