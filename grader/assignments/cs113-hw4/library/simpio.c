/* simpio.c: see simpio.h. */
#include "simpio.h"

#include <string.h>

#include "replaceable.h"

static string NextLine(FILE *file) {
    size_t length = 0, room = 128;
    string line = GetBlock(room);
    int c;

    if (file == stdin) fflush(stdout);
    while ((c = getc(file)) != '\n' && c != EOF) {
        if (length + 1 == room) {
            string longer = memcpy(GetBlock(room *= 2), line, length);
            FreeBlock(line);
            line = longer;
        }
        line[length++] = (char)c;
    }
    if (c == EOF && length == 0) {
        FreeBlock(line);
        return NULL;
    }
    if (c == '\n' && length > 0 && line[length - 1] == '\r') length--;
    line[length] = '\0';
    return line;
}

/* `format` scans the number and then one more character, which a good line does not have. */
static void AskForNumber(const char *caller, const char *format, const char *kind, void *number) {
    repeat {
        char extra;
        int found;
        string line = NextLine(stdin);

        if (line == NULL) Error("%s: unexpected end of input", caller);
        found = sscanf(line, format, number, &extra);
        FreeBlock(line);
        if (found == 1) return;
        if (found == 2) {
            printf("Unexpected character: '%c'\n", extra);
        } else {
            printf("Please enter %s\n", kind);
        }
        printf("Retry: ");
    }
}

REPLACEABLE int GetInteger(void) {
    int number;
    AskForNumber("GetInteger", " %d %c", "an integer", &number);
    return number;
}

REPLACEABLE long GetLong(void) {
    long number;
    AskForNumber("GetLong", " %ld %c", "an integer", &number);
    return number;
}

REPLACEABLE double GetReal(void) {
    double number;
    AskForNumber("GetReal", " %lf %c", "a real number", &number);
    return number;
}

REPLACEABLE string GetLine(void) {
    return NextLine(stdin);
}

REPLACEABLE string ReadLine(FILE *file) {
    if (file == NULL) Error("ReadLine: the file is NULL (did fopen fail?)");
    return NextLine(file);
}
