#include <iostream>
#include <numeric>
#include <vector>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<int>> grid(n, vector<int>(m));
    for (auto &row : grid)
        for (int &cell : row)
            cin >> cell;
    for (int i = 0; i < n; i++)
        cout << "Row " << i + 1 << ": " << accumulate(grid[i].begin(), grid[i].end(), 0) << endl;
    int total = 0;
    for (int j = 0; j < m; j++) {
        int sum = 0;
        for (auto &row : grid)
            sum += row[j];
        cout << "Column " << j + 1 << ": " << sum << endl;
        total += sum;
    }
    cout << "Total: " << total << endl;
}
