#include <iostream>
using namespace std;

int main()
{
    int mat[10][10];
    int rows, cols;
    int rowSum = 0, colSum = 0, allSum = 0;
    cin >> rows >> cols;

    for (int r = 0; r < rows; r++)
    {
        rowSum = 0;
        for (int c = 0; c < cols; c++)
        {
            cin >> mat[r][c];
            rowSum += mat[r][c];
            allSum += mat[r][c];
        }
        cout << "Row " << r + 1 << ": " << rowSum << endl;
    }
    for (int c = 0; c < cols; c++)
    {
        for (int r = 0; r < rows; r++)
        {
            colSum += mat[r][c];
        }
        cout << "Column " << c + 1 << ": " << colSum << endl;
    }
    cout << "Total: " << allSum << endl;
    return 0;
}
