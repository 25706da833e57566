#include <iostream>
using namespace std;

int main() {
    cout << "Grading scale\n  A: 90-100\n  B: 80-89\n  C: 70-79\n  D: 60-69\n  F: 0-59\n\n";
    cout << "Enter your score: ";
    int s;
    cin >> s;
    char g = 'F';
    if (s >= 60) g = 'D';
    if (s >= 70) g = 'C';
    if (s >= 80) g = 'B';
    if (s >= 90) g = 'A';
    cout << "Your letter grade is " << g << "." << endl;
}
