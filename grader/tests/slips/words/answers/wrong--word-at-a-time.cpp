#include <iostream>
#include <string>
using namespace std;

int main() {
    string w;
    string champion = "-";
    int l = 0, c = 0;
    while (cin >> w && w != "END") {
        if (c == 0 || w.size() > champion.size()) {
            champion = w;
        }
        c++;
        if (cin.peek() == '\n') {
            l++;
        }
    }
    cout << "Lines: " << l << "\n";
    cout << "Words: " << c << "\n";
    cout << "Longest: " << champion << "\n";
}
