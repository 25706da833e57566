#include <iostream>
#include <string>
using namespace std;

int main()
{
    string input, top = "";
    int nLines = 0, nWords = 0;

    getline(cin, input);
    while (input != "END")
    {
        string current = "";
        for (int i = 0; i < input.length(); i++)
        {
            if (input[i] != ' ')
            {
                current += input[i];
            }
            else if (current != "")
            {
                nWords++;
                if (current.length() > top.length())
                    top = current;
                current = "";
            }
        }
        nLines++;
        getline(cin, input);
    }
    cout << "Lines: " << nLines << endl;
    cout << "Words: " << nWords << endl;
    cout << "Longest: " << (nWords > 0 ? top : "-") << endl;
    return 0;
}
