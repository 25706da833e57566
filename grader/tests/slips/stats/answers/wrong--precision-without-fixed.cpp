#include <algorithm>
#include <iomanip>
#include <iostream>
#include <vector>

double average(std::vector<int> data) {
    double s = 0;
    for (int d : data) {
        s += d;
    }
    return s / data.size();
}

int main() {
    int len;
    std::cin >> len;
    std::vector<int> data;
    for (int i = 0; i < len; ++i) {
        int temp;
        std::cin >> temp;
        data.push_back(temp);
    }
    std::sort(data.begin(), data.end());
    std::cout << "Min: " << data.front() << "\n";
    std::cout << "Max: " << data.back() << "\n";
    std::cout << "Mean: " << std::setprecision(2) << average(data) << "\n";
}
