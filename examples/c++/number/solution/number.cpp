#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char *argv[]) {
    if (argc != 3) return 2;
    std::ifstream from(argv[1]);
    if (!from) {
        std::cout << "cannot read " << argv[1] << '\n';
        return 1;
    }
    std::ofstream to(argv[2]);
    int number = 0;
    for (std::string line; std::getline(from, line);) to << ++number << ": " << line << '\n';
}
