#include <iostream>
using namespace std;

void moveTower(int size, char start, char finish, char temp, int counter)
{
    if (size > 0)
    {
        moveTower(size - 1, start, temp, finish, counter);
        counter = counter + 1;
        cout << "Move disk " << size << " from " << start << " to " << finish << "\n";
        moveTower(size - 1, temp, finish, start, counter);
    }
}

int main()
{
    int size;
    char start, finish, temp;
    int counter = 0;
    cin >> size;
    cin >> start >> finish >> temp;
    moveTower(size, start, finish, temp, counter);
    cout << "Total moves: " << counter << "\n";
    return 0;
}
