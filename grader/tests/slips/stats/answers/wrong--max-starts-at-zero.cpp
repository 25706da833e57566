#include <iostream>
#include <iomanip>
using namespace std;

int main()
{
    int amount, number;
    int smallest = 9999;
    int largest = 0;
    float total = 0;

    cin >> amount;
    for (int c = 1; c <= amount; c++)
    {
        cin >> number;
        total = total + number;
        if (number > largest)
            largest = number;
        if (number < smallest)
            smallest = number;
    }
    cout << "Min: " << smallest << endl;
    cout << "Max: " << largest << endl;
    cout << fixed << setprecision(2);
    cout << "Mean: " << total / amount << endl;
    return 0;
}
