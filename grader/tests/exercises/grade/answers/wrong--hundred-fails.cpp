#include <iostream>

int main() {
    int score;
    std::cout << "Score (0-100):" << std::endl;
    std::cin >> score;
    char g;
    switch (score / 10) {
        case 9: g = 'A'; break;
        case 8: g = 'B'; break;
        case 7: g = 'C'; break;
        case 6: g = 'D'; break;
        default: g = 'F';
    }
    std::cout << "You receive a grade of " << g << std::endl;
}
