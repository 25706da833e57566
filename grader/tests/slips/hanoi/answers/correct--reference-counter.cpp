#include <iostream>
#include <string>
using namespace std;

void solve(int n, string src, string dst, string aux, int &moves) {
    if (n == 0) return;
    solve(n - 1, src, aux, dst, moves);
    cout << "Move disk " << n << " from " << src << " to " << dst << endl;
    moves++;
    solve(n - 1, aux, dst, src, moves);
}

int main() {
    int n, moves = 0;
    string src, dst, aux;
    cin >> n >> src >> dst >> aux;
    solve(n, src, dst, aux, moves);
    cout << "Total moves: " << moves << endl;
    return 0;
}
