#include <iostream>
using namespace std;

int main() {
    int guess, count = 1;
    cout << "Take a guess: ";
    cin >> guess;
    while (guess != 42) {
        if (guess < 42)
            cout << "Too low, try again: ";
        else
            cout << "Too high, try again: ";
        cin >> guess;
        count++;
    }
    cout << "Well done. Number of guesses: " << count << endl;
}
