#include <algorithm>
#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;

int main() {
    int howMany;
    cin >> howMany;
    vector<int> nums(howMany);
    for (int k = 0; k < howMany; k++) {
        int entry;
        cin >> entry;
        nums.push_back(entry);
    }
    sort(nums.begin(), nums.end());

    cout << "Sorted: ";
    for (auto e : nums) {
        cout << e << " ";
    }
    cout << "\n" << fixed << setprecision(1);

    int m = nums.size() / 2;
    if (nums.size() % 2 == 0) {
        cout << "Median: " << 0.5 * (nums.at(m - 1) + nums.at(m)) << "\n";
    } else {
        cout << "Median: " << 1.0 * nums.at(m) << "\n";
    }
}
