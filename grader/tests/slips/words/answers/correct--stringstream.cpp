#include <iostream>
#include <sstream>
#include <string>
using namespace std;

int main() {
    string line, longest;
    int lineCount = 0, wordCount = 0;
    while (getline(cin, line) && line != "END") {
        lineCount++;
        istringstream ss(line);
        string word;
        while (ss >> word) {
            wordCount++;
            if (word.length() > longest.length())
                longest = word;
        }
    }
    if (longest.empty())
        longest = "-";
    cout << "Lines: " << lineCount << endl;
    cout << "Words: " << wordCount << endl;
    cout << "Longest: " << longest << endl;
}
