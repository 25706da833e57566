#include <iostream>
using namespace std;

int main() {
    int total = 0;
    for (int i = 1;; i++) {
        int x;
        cout << "Number " << i << ": ";
        cin >> x;
        if (x == 0) return 0;
        total += x;
        cout << "Total: " << total << '\n';
    }
}
