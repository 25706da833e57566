#include <iomanip>
#include <iostream>
#include <string>

int main() {
    int h;
    do {
        std::cout << "Give me a height between 1 and 8\n> ";
        std::cin >> h;
    } while (h < 1 || h > 9);
    for (int i = 1; i <= h; ++i)
        std::cout << std::setw(h) << std::string(i, '#') << '\n';
}
