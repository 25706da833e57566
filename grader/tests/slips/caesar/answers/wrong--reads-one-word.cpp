#include <iostream>
#include <string>
using namespace std;

string encrypt(string msg, int key)
{
    string out = "";
    for (int i = 0; i < msg.length(); i++)
    {
        if (msg[i] >= 65 && msg[i] <= 90)
            out += char((msg[i] - 65 + key) % 26 + 65);
        else if (msg[i] >= 97 && msg[i] <= 122)
            out += char((msg[i] - 97 + key) % 26 + 97);
        else
            out += msg[i];
    }
    return out;
}

int main()
{
    int key;
    string msg;
    cin >> key;
    cin >> msg;
    cout << encrypt(msg, key) << endl;
    return 0;
}
