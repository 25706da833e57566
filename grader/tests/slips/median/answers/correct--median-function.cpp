#include <iostream>
#include <vector>
#include <algorithm>
#include <iomanip>
using namespace std;

double findMedian(const vector<int>& list)
{
    size_t mid = list.size() / 2;
    if (list.size() % 2 == 0)
        return (list[mid - 1] + list[mid]) / 2.0;
    return list[mid];
}

int main()
{
    int count, num;
    vector<int> list;
    cin >> count;
    while (count-- > 0 && cin >> num)
        list.push_back(num);
    sort(list.begin(), list.end());
    cout << "Sorted:";
    for (size_t i = 0; i < list.size(); i++)
        cout << " " << list[i];
    cout << endl;
    cout << fixed << setprecision(1) << "Median: " << findMedian(list) << endl;
    return 0;
}
