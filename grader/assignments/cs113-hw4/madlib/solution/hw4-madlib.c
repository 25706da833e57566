/* Asks for a word for each <label> in a file, and then prints the story with the words put in. */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

static string Ask(string label) {
    printf("  %s: ", label);
    string answer = GetLine();
    if (answer == NULL) Error("The input ended before <%s> had an answer", label);
    return answer;
}

/* Answers are added to `done`, which is never searched, so an answer may itself hold a <word>. */
static string FillLine(string line) {
    string done = "";
    int start = 0;

    repeat {
        int open = FindChar('<', line, start);
        int close = open < 0 ? -1 : FindChar('>', line, open);
        if (close < 0) break;
        done = Concat(done, SubString(line, start, open - 1));
        done = Concat(done, Ask(SubString(line, open + 1, close - 1)));
        start = close + 1;
    }
    return Concat(done, SubString(line, start, StringLength(line)));
}

int main(void) {
    string name, line, story = "";
    stream file;

    printf("Input file: ");
    name = GetLine();
    file = name == NULL ? NULL : fopen(name, "r");
    if (file == NULL) Error("Cannot open that file");

    while ((line = ReadLine(file)) != NULL) {
        story = Concat(story, Concat(FillLine(line), "\n"));
    }
    fclose(file);
    printf("\n%s", story);
    return 0;
}
