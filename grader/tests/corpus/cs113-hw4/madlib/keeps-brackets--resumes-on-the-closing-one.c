/* hw4-madlib.c by Sample Student */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

int main(void)
{
    string text = "", story = "", line;
    FILE *f;
    int pos = 0, end;

    printf("M A D   L I B S\n\nFile to read: ");
    f = fopen(GetLine(), "r");
    if (!f) Error("Bad file");
    while ((line = ReadLine(f)) != NULL) text = Concat(Concat(text, line), "\n");
    while (pos < StringLength(text)) {
        if (IthChar(text, pos) == '<') {
            end = FindChar('>', text, pos);
            printf("Type in a %s and press return: ", SubString(text, pos + 1, end - 1));
            story = Concat(story, GetLine());
            pos = end;
        } else {
            story = Concat(story, CharToString(IthChar(text, pos)));
            pos++;
        }
    }
    printf("\n%s\n(the end)\n", story);
    return 0;
}
