#include "simpio.h"
#include "strlib.h"
string Fill(string s) {
    int l = FindChar('<', s, 0), r; string w;
    if (l == -1) return s;
    r = FindChar('>', s, l);
    printf("Your %s: ", SubString(s, l + 1, r - 1));
    w = Concat(SubString(s, 0, l - 1), GetLine());
    return Concat(w, Fill(SubString(s, r, StringLength(s) - 1)));
}
int main(void) {
    string all = "", s; FILE *f;
    printf("Name of file: "); f = fopen(GetLine(), "r");
    while ((s = ReadLine(f)) != NULL) all = Concat(Concat(all, Fill(s)), "\n");
    printf("\nTa-da!\n%s", all);
    return 0;
}
