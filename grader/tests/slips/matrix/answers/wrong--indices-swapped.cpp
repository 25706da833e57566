#include <iostream>

int cells[10][10];
int height, width;

int sumRow(int which) {
    int result = 0;
    for (int k = 0; k < width; k++)
        result += cells[which][k];
    return result;
}

int sumColumn(int which) {
    int result = 0;
    for (int k = 0; k < height; k++)
        result += cells[which][k];
    return result;
}

int main() {
    std::cin >> height >> width;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            std::cin >> cells[y][x];
    int whole = 0;
    for (int y = 0; y < height; y++) {
        std::cout << "Row " << y + 1 << ": " << sumRow(y) << "\n";
        whole += sumRow(y);
    }
    for (int x = 0; x < width; x++)
        std::cout << "Column " << x + 1 << ": " << sumColumn(x) << "\n";
    std::cout << "Total: " << whole << "\n";
}
