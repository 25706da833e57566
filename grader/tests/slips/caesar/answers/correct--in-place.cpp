#include <cctype>
#include <iostream>
#include <string>
using namespace std;

int main() {
    int shift;
    string text;
    cin >> shift;
    cin.ignore();
    getline(cin, text);
    for (char &c : text) {
        if (isalpha(c)) {
            char base = isupper(c) ? 'A' : 'a';
            c = base + (c - base + shift) % 26;
        }
    }
    cout << text << endl;
    return 0;
}
