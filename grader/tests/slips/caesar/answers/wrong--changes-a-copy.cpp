#include <iostream>
#include <string>
using namespace std;

void shiftByOne(string words) {
    for (size_t p = 0; p < words.size(); p++) {
        if (words[p] == 'z') {
            words[p] = 'a';
        } else if (words[p] == 'Z') {
            words[p] = 'A';
        } else if (isalpha(words[p])) {
            words[p]++;
        }
    }
}

int main() {
    string firstLine, words;
    getline(cin, firstLine);
    getline(cin, words);
    int times = stoi(firstLine);
    for (int t = 0; t < times; t++) {
        shiftByOne(words);
    }
    cout << words << endl;
    return 0;
}
