#include <cstdio>
#include <iostream>
#include <vector>

void bubble(std::vector<int> &v) {
    bool swapped = false;
    do {
        for (std::size_t i = 1; i < v.size(); ++i) {
            if (v[i - 1] > v[i]) {
                std::swap(v[i - 1], v[i]);
                swapped = true;
            }
        }
    } while (swapped);
}

int main() {
    int sz;
    std::cin >> sz;
    std::vector<int> v(sz);
    for (int i = 0; i < sz; ++i) std::cin >> v[i];
    bubble(v);
    std::cout << "Sorted:";
    for (int i = 0; i < sz; ++i) std::cout << " " << v[i];
    std::cout << std::endl;
    float centre = sz % 2 ? v[sz / 2] : (v[sz / 2] + v[sz / 2 - 1]) / 2.0f;
    printf("Median: %.1f\n", centre);
}
