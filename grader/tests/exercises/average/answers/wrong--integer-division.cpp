#include <iomanip>
#include <iostream>
using namespace std;

int main() {
    int n, sum = 0;
    cout << "Amount of numbers: ";
    cin >> n;
    for (int i = 0; i < n; i++) {
        int x;
        cout << "#" << i + 1 << ": ";
        cin >> x;
        sum += x;
    }
    double average = sum / n;
    cout << "Average: " << fixed << setprecision(2) << average << endl;
}
