#include <iostream>
#include <vector>

int main() {
    int value;
    std::cin >> value;
    std::vector<int> parts;
    do {
        parts.push_back(value % 10);
        value /= 10;
    } while (value > 0);

    int total = 0;
    for (int p : parts) total += p;

    std::cout << "Digits: " << parts.size() << std::endl;
    std::cout << "Sum: " << total << std::endl;
    std::cout << "Reversed: ";
    for (int p : parts) std::cout << p;
    std::cout << std::endl;
}
