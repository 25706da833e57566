#include <iostream>

int main() {
    int n;
    std::cout << "Enter a number: ";
    std::cin >> n;
    bool prime = n >= 2;
    for (int d = 2; d * d <= n; d++)
        if (n % d == 0) prime = false;
    std::cout << n << (prime ? " is prime" : " is not prime") << "\n";
}
