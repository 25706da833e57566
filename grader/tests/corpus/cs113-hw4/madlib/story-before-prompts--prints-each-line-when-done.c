// Sample Student 29
#include <string.h>
#include "simpio.h"
#include "strlib.h"

void doLine(char *s) {
    char *done = "";
    int mark = 0;
    for (int i = 0; s[i]; i++) {
        if (s[i] != '<') continue;
        done = Concat(done, SubString(s, mark, i - 1));
        mark = FindChar('>', s, i) + 1;
        printf("Give me a %s: ", SubString(s, i + 1, mark - 2));
        done = Concat(done, GetLine());
        i = mark - 1;
    }
    printf("%s%s\n", done, s + mark);
}

int main() {
    printf("filename: ");
    FILE *file = fopen(GetLine(), "r");
    if (file == NULL) Error("oops");
    char *s;
    while ((s = ReadLine(file))) doLine(s);
    fclose(file);
}
