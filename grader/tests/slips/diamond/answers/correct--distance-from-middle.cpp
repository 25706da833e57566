#include <cstdlib>
#include <iostream>
#include <string>
using namespace std;

int main() {
    int n;
    char ch;
    cin >> n >> ch;
    for (int i = 1 - n; i < n; i++) {
        int d = abs(i);
        cout << string(d, ' ') << string(2 * (n - d) - 1, ch) << '\n';
    }
    return 0;
}
