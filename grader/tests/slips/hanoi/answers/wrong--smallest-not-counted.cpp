#include <iostream>
#include <string>
using namespace std;

int numMoves = 0;

void shift(int disk, string here, string there, string other) {
    if (disk == 1) {
        cout << "Move disk 1 from " + here + " to " + there << endl;
    } else {
        shift(disk - 1, here, other, there);
        cout << "Move disk " + to_string(disk) + " from " + here + " to " + there << endl;
        numMoves += 1;
        shift(disk - 1, other, there, here);
    }
}

int main() {
    int disks;
    string names[3];
    cin >> disks;
    for (int i = 0; i < 3; i++) cin >> names[i];
    if (disks >= 1) shift(disks, names[0], names[1], names[2]);
    cout << "Total moves: " << numMoves << endl;
}
