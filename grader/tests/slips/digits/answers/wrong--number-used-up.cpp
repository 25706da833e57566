#include <iostream>
#include <string>
using namespace std;

int main()
{
    long original;
    cin >> original;
    cout << "Digits: " << to_string(original).length() << endl;

    long temp = original;
    int total = 0;
    while (temp > 0)
    {
        total += temp % 10;
        temp /= 10;
    }
    cout << "Sum: " << total << endl;

    long backwards = 0;
    while (temp > 0)
    {
        backwards = backwards * 10 + temp % 10;
        temp /= 10;
    }
    cout << "Reversed: " << backwards << endl;
    return 0;
}
