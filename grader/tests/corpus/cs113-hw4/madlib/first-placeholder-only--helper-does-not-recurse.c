/* Sample Student 49 */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"
string FixLine(string s) {
    int l = FindString("<", s, 0), r;
    if (l < 0) return s;
    r = FindString(">", s, l);
    printf("%s? ", SubString(s, l + 1, r - 1));
    return Concat(Concat(SubString(s, 0, l - 1), GetLine()), SubString(s, r + 1, 9999));
}
main() {
    static string lines[2000]; string s; int n = 0, i; FILE *f;
    printf("Welcome to madlibs. File please: ");
    f = fopen(GetLine(), "r");
    while (s = ReadLine(f)) lines[n++] = FixLine(s);
    printf("\nAll %d lines done:\n\n", n);
    for (i = 0; i < n; i++) printf("%s\n", lines[i]);
}
