/* Sample Student 12, PAC ch. 3 no. 10 */
#include "simpio.h"
#include "strlib.h"
#define MaxLines 2000

main()
{
    string lines[MaxLines], s, before, after;
    int count = 0, i, start, finish;
    FILE *story;

    printf("Madlib file: ");
    story = fopen(GetLine(), "r");
    if (story == NULL) Error("File did not open.");
    while (count < MaxLines && (s = ReadLine(story)) != NULL) {
        start = FindString("<", s, 0);
        if (start >= 0) {
            finish = FindString(">", s, start);
            before = SubString(s, 0, start - 1);
            after = SubString(s, finish + 1, StringLength(s) - 1);
            printf("   %s: ", SubString(s, start + 1, finish - 1));
            s = Concat(Concat(before, GetLine()), after);
        }
        lines[count++] = s;
    }
    printf("\n");
    for (i = 0; i < count; i++) printf("%s\n", lines[i]);
}
