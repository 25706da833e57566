#include <iostream>

int main() {
    int y;
    std::cout << "Type a year and I will say yes or no" << std::endl;
    std::cin >> y;
    if (y % 4 == 0)
        if (y % 100 != 0 || y % 400 == 0)
            std::cout << "yes\n";
    else
        std::cout << "no\n";
}
