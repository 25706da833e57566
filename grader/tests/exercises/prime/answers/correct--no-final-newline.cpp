#include <cmath>
#include <iostream>

int main() {
    long n;
    std::cout << "n> " << std::flush;
    std::cin >> n;
    bool ok = n != 1;
    for (long i = 2; i <= std::sqrt(n); ++i)
        if (n % i == 0) ok = false;
    std::cout << "Result: " << n << (ok ? " is prime" : " is not prime");
    return 0;
}
