#include <algorithm>
#include <iomanip>
#include <iostream>
#include <vector>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> values(n);
    for (int &value : values)
        std::cin >> value;
    std::sort(values.begin(), values.end());
    std::cout << "Sorted:";
    for (int value : values)
        std::cout << ' ' << value;
    double median = (values[(n - 1) / 2] + values[n / 2]) / 2.0;
    std::cout << "\nMedian: " << std::fixed << std::setprecision(1) << median << '\n';
}
