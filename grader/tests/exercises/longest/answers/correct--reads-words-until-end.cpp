#include <iostream>
#include <string>

int main() {
    std::string word, best;
    while (std::cin >> word)
        if (word.size() > best.size()) best = word;
    std::cout << best << std::endl;
}
