#include <algorithm>
#include <iostream>
#include <string>

int main()
{
    std::string s;
    std::cin >> s;
    int sum = 0;
    for (char c : s)
        sum += c - '0';
    std::reverse(s.begin(), s.end());
    std::cout << "Digits: " << s.size() << "\n";
    std::cout << "Sum: " << sum << "\n";
    std::cout << "Reversed: " << std::stoi(s) << "\n";
    return 0;
}
