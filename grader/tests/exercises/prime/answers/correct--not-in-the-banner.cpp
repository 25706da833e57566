#include <iostream>
using namespace std;

bool isPrime(int n) {
    for (int i = 2; i < n; i++)
        if (n % i == 0) return false;
    return n > 1;
}

int main() {
    cout << "Prime or not?" << endl;
    cout << "I can tell you whether a number is prime or not." << endl << endl;
    cout << "Your number: ";
    int n;
    cin >> n;
    cout << n << " is " << (isPrime(n) ? "" : "not ") << "prime" << endl;
}
