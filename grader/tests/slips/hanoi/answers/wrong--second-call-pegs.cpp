#include <cmath>
#include <iostream>

void hanoi(int, char, char, char);

int main() {
    int d;
    char p1, p2, p3;
    std::cin >> d >> p1 >> p2 >> p3;
    hanoi(d, p1, p2, p3);
    std::cout << "Total moves: " << pow(2, d) - 1 << std::endl;
}

void hanoi(int d, char fromPeg, char toPeg, char sparePeg) {
    if (d < 1) {
        return;
    }
    hanoi(d - 1, fromPeg, sparePeg, toPeg);
    std::cout << "Move disk " << d << " from " << fromPeg << " to " << toPeg << std::endl;
    hanoi(d - 1, sparePeg, fromPeg, toPeg);
}
