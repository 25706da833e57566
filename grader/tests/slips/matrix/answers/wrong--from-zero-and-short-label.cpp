#include <iostream>
#include <vector>
using namespace std;

int main() {
    int a, b;
    cin >> a >> b;
    vector<int> horizontal(a, 0);
    vector<int> vertical(b, 0);
    long long t = 0;
    for (int k = 0; k < a * b; k++) {
        int val;
        cin >> val;
        horizontal[k / b] += val;
        vertical[k % b] += val;
        t += val;
    }
    for (int k = 0; k < a; k++) {
        cout << "Row " << k << ": " << horizontal[k] << endl;
    }
    for (int k = 0; k < b; k++) {
        cout << "Col " << k << ": " << vertical[k] << endl;
    }
    cout << "Total: " << t << endl;
}
