#include <iomanip>
#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n;
    cout << "How many values do you have?" << endl;
    cin >> n;
    cout << "Type your " << n << " values, one to a line:" << endl;
    vector<double> v(n);
    for (double &x : v) cin >> x;
    cout << "\nMean = " << fixed << setprecision(2)
         << accumulate(v.begin(), v.end(), 0.0) / n << endl;
}
