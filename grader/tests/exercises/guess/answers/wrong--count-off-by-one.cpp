#include <iostream>

int main() {
    int misses = 0, g;
    while (true) {
        std::cout << "Attempt " << misses + 1 << ": ";
        std::cin >> g;
        if (g == 42) break;
        std::cout << (g > 42 ? "Too high" : "Too low") << "\n";
        misses++;
    }
    std::cout << "Correct! Guesses: " << misses << "\n";
}
