#include <iostream>
#include <iomanip>
using namespace std;

int main() {
    int n, first;
    cin >> n >> first;
    int mn = first;
    int mx = first;
    int sum = 0;
    int done = 1;
    while (done < n) {
        int next;
        cin >> next;
        mn = min(mn, next);
        mx = max(mx, next);
        sum += next;
        done++;
    }
    double avg = static_cast<double>(sum) / n;
    cout << "Min: " << mn << "\nMax: " << mx << "\n";
    cout << "Mean: " << setprecision(2) << fixed << avg << "\n";
    return 0;
}
