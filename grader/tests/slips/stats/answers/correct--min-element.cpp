#include <algorithm>
#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> v(n);
    double sum = 0;
    for (int &x : v) {
        cin >> x;
        sum += x;
    }
    cout << "Min: " << *min_element(v.begin(), v.end()) << endl;
    cout << "Max: " << *max_element(v.begin(), v.end()) << endl;
    cout << "Mean: " << fixed << setprecision(2) << sum / n << endl;
}
