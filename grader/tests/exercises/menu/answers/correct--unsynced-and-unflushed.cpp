#include <iomanip>
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::cout << std::fixed << std::setprecision(2);
    int c = 0;
    while (c != 5) {
        std::cout << "Add (1), subtract (2), multiply (3), divide (4) or quit (5)? ";
        std::cin >> c;
        if (c >= 1 && c <= 4) {
            double a, b;
            std::cout << "Left operand: ";
            std::cin >> a;
            std::cout << "Right operand: ";
            std::cin >> b;
            std::cout << "That makes ";
            if (c == 1) std::cout << a + b;
            else if (c == 2) std::cout << a - b;
            else if (c == 3) std::cout << a * b;
            else if (b != 0) std::cout << a / b;
            else std::cout << "something undefined";
            std::cout << '\n';
        } else if (c != 5) {
            std::cout << "invalid selection\n";
        }
    }
}
