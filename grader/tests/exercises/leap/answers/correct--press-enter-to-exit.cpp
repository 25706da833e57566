#include <iostream>
#include <string>
using namespace std;

int main() {
    string line;
    cout << "Enter a year: ";
    getline(cin, line);
    int year = stoi(line);
    if (year % 400 == 0) cout << "yes" << endl;
    else if (year % 100 == 0) cout << "no" << endl;
    else if (year % 4 == 0) cout << "yes" << endl;
    else cout << "no" << endl;
    cout << "Press Enter to exit";
    getline(cin, line);
}
