#include <iostream>
#include <sstream>
#include <string>
#include <vector>

std::string pickLongest(const std::vector<std::string> &bag) {
    if (bag.empty()) return "-";
    std::size_t at = 0;
    for (std::size_t i = 1; i < bag.size(); ++i) {
        if (bag[i].size() >= bag[at].size()) at = i;
    }
    return bag[at];
}

int main() {
    std::vector<std::string> bag;
    int seen = 0;
    for (std::string l; std::getline(std::cin, l); ++seen) {
        if (l == "END") break;
        std::stringstream splitter(l);
        for (std::string w; splitter >> w;) bag.push_back(w);
    }
    std::cout << "Lines: " << seen << '\n'
              << "Words: " << bag.size() << '\n'
              << "Longest: " << pickLongest(bag) << '\n';
}
