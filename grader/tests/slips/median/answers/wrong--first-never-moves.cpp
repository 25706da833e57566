#include <iostream>
#include <iomanip>
using namespace std;

const int SIZE = 100;

int main()
{
    int arr[SIZE];
    int used;
    cin >> used;
    for (int i = 0; i < used; i++)
        cin >> arr[i];

    for (int i = 1; i < used; i++)
    {
        int key = arr[i];
        int j = i - 1;
        while (j > 0 && arr[j] > key)
        {
            arr[j + 1] = arr[j];
            j--;
        }
        arr[j + 1] = key;
    }

    cout << "Sorted:";
    for (int i = 0; i < used; i++)
        cout << " " << arr[i];
    double med = arr[used / 2];
    if (used % 2 == 0)
        med = (med + arr[used / 2 - 1]) / 2;
    cout << endl << "Median: " << fixed << setprecision(1) << med << endl;
    return 0;
}
