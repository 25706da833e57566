#include "simpio.h"
#include "strlib.h"
int main(void) {
    string story = "", recap = "", line, label, word; int a, b, n = 0; FILE *f;
    printf("Welcome to <<MAD LIBS>>!\nWhich story? ");
    if (!(f = fopen(GetLine(), "r"))) Error("cannot open it");
    while ((line = ReadLine(f)) != NULL) {
        while ((a = FindChar('<', line, 0)) >= 0) {
            b = FindChar('>', line, a); label = SubString(line, a + 1, b - 1);
            printf("%d. Give me a(n) %s --> ", ++n, label);
            word = GetLine();
            printf("   \"%s\", good one!\n", word);
            story = Concat(story, Concat(SubString(line, 0, a - 1), word));
            line = SubString(line, b + 1, StringLength(line));
        }
        story = Concat(story, Concat(line, "\n"));
    }
    printf("\n*** Your story ***\n\n%s\n*** THE END (%d blanks filled) ***\n", story, n);
    return 0;
}
