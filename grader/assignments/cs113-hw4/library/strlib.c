/* strlib.c: see strlib.h. */
#include "strlib.h"

#include <ctype.h>
#include <string.h>

#include "replaceable.h"

/* Every function measures its strings through this, so that NULL gets a message and not a crash. */
static int Measure(const char *caller, const char *s) {
    if (s == NULL) Error("%s: the string is NULL", caller);
    return (int)strlen(s);
}

static string CopyPart(const char *start, int length) {
    string copy = memcpy(GetBlock((size_t)length + 1), start, (size_t)length);
    copy[length] = '\0';
    return copy;
}

static string Convert(const char *caller, const char *s, int (*convert)(int)) {
    string copy = CopyPart(s, Measure(caller, s));
    for (char *c = copy; *c != '\0'; c++) *c = (char)convert((unsigned char)*c);
    return copy;
}

static int Compare(const char *caller, const char *first, const char *second) {
    Measure(caller, first);
    Measure(caller, second);
    return strcmp(first, second);
}

REPLACEABLE string Concat(const char *first, const char *second) {
    size_t head = (size_t)Measure("Concat", first), tail = (size_t)Measure("Concat", second);
    string both = memcpy(GetBlock(head + tail + 1), first, head);
    memcpy(both + head, second, tail + 1);
    return both;
}

REPLACEABLE string CharToString(char c) {
    return CopyPart(&c, 1);
}

REPLACEABLE string CopyString(const char *s) {
    return CopyPart(s, Measure("CopyString", s));
}

REPLACEABLE char IthChar(const char *s, int i) {
    int length = Measure("IthChar", s);
    if (i < 0 || i > length) Error("IthChar: position %d is outside a string of length %d", i, length);
    return s[i];
}

REPLACEABLE string SubString(const char *s, int p1, int p2) {
    int length = Measure("SubString", s);
    if (p1 < 0) p1 = 0;
    if (p2 >= length) p2 = length - 1;
    return p2 < p1 ? CopyPart("", 0) : CopyPart(s + p1, p2 - p1 + 1);
}

REPLACEABLE int StringLength(const char *s) {
    return Measure("StringLength", s);
}

REPLACEABLE bool StringEqual(const char *first, const char *second) {
    return Compare("StringEqual", first, second) == 0;
}

REPLACEABLE int StringCompare(const char *first, const char *second) {
    return Compare("StringCompare", first, second);
}

REPLACEABLE int FindChar(char c, const char *text, int start) {
    int length = Measure("FindChar", text);
    for (int i = start < 0 ? 0 : start; i < length; i++) {
        if (text[i] == c) return i;
    }
    return -1;
}

REPLACEABLE int FindString(const char *s, const char *text, int start) {
    const char *match;
    Measure("FindString", s);
    if (start < 0) start = 0;
    if (start > Measure("FindString", text)) return -1;
    match = strstr(text + start, s);
    return match == NULL ? -1 : (int)(match - text);
}

REPLACEABLE string ConvertToLowerCase(const char *s) {
    return Convert("ConvertToLowerCase", s, tolower);
}

REPLACEABLE string ConvertToUpperCase(const char *s) {
    return Convert("ConvertToUpperCase", s, toupper);
}

REPLACEABLE string IntegerToString(int n) {
    char digits[32];
    return CopyPart(digits, snprintf(digits, sizeof digits, "%d", n));
}

REPLACEABLE string RealToString(double d) {
    char digits[32];
    return CopyPart(digits, snprintf(digits, sizeof digits, "%G", d));
}

REPLACEABLE int StringToInteger(const char *s) {
    int n = 0;
    char extra;
    Measure("StringToInteger", s);
    if (sscanf(s, " %d %c", &n, &extra) != 1) Error("StringToInteger: \"%s\" is not an integer", s);
    return n;
}

REPLACEABLE double StringToReal(const char *s) {
    double d = 0;
    char extra;
    Measure("StringToReal", s);
    if (sscanf(s, " %lf %c", &d, &extra) != 1) Error("StringToReal: \"%s\" is not a number", s);
    return d;
}
