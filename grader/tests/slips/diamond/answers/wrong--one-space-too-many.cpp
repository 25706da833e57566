#include <iostream>
using namespace std;

int main()
{
    int half;
    char symbol;
    cin >> half;
    cin >> symbol;

    for (int line = 1; line <= 2 * half - 1; line++)
    {
        int k = line;
        if (line > half)
            k = 2 * half - line;
        for (int sp = 0; sp <= half - k; sp++)
            cout << " ";
        for (int st = 0; st < 2 * k - 1; st++)
            cout << symbol;
        cout << endl;
    }
    return 0;
}
