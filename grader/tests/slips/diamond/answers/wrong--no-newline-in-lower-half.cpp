#include <iostream>

int main() {
    int num;
    char brush;
    std::cin >> num >> brush;
    int blanks = num - 1;
    int marks = 1;

    while (blanks > 0) {
        for (int a = 0; a < blanks; ++a) std::cout << ' ';
        for (int a = 0; a < marks; ++a) std::cout << brush;
        std::cout << '\n';
        --blanks;
        marks += 2;
    }
    while (marks > 0) {
        for (int a = 0; a < blanks; ++a) std::cout << ' ';
        for (int a = 0; a < marks; ++a) std::cout << brush;
        ++blanks;
        marks -= 2;
    }
    std::cout << '\n';
}
