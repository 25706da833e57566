#include <iostream>
#include <string>

int main() {
    int steps;
    std::string sentence;
    std::cin >> steps >> std::ws;
    std::getline(std::cin, sentence);

    for (char letter : sentence) {
        int code = letter;
        if (islower(letter)) {
            code += steps;
            if (code > 'z') code -= 26;
        } else if (isupper(letter)) {
            code += steps;
            if (code > 'Z') code -= 26;
        }
        std::cout << (char)code;
    }
    std::cout << '\n';
}
