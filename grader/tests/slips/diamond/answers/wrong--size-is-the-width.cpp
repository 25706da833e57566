#include <iomanip>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int width;
    char c;
    cin >> width >> c;

    vector<string> picture;
    for (int w = 1; w <= width; w += 2) {
        picture.push_back(string((width - w) / 2, ' ') + string(w, c));
    }
    int last = picture.size() - 1;
    for (int i = 0; i <= last; i++) {
        cout << picture[i] << endl;
    }
    for (int i = last - 1; i >= 0; i--) {
        cout << picture[i] << endl;
    }
    return 0;
}
