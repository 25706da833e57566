#include <iostream>
#include <sstream>
#include <string>
using namespace std;

int main() {
    string line, word, best;
    cout << "Please enter some text: ";
    getline(cin, line);
    istringstream words(line);
    while (words >> word)
        if (word.length() >= best.length()) best = word;
    cout << "Longest word: " << best << endl;
}
