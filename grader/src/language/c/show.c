/* Reads the request for a call, and prints its values. model/call.rs describes both.
 *
 * A pointer does not say how many values it leads to. So `shape` has the length of the expected list, and then
 * that of each list in it. This is C89, as a problem's flags may ask. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* As in calls.h. */
enum { BOOLEAN = 1, CHARACTER, BYTE = 4, POINTER = -1, NOTHING, ROW = 100, GRID = 200, ROWS = 300 };

static const size_t sizes[] = {0,           1,           1,           1,
                               1,           sizeof(short), sizeof(short), sizeof(int),
                               sizeof(int), sizeof(long), sizeof(long), sizeof(long long),
                               sizeof(long long), sizeof(float), sizeof(double), sizeof(long double)};

int grader_request(void) {
    int number = 0, lines = 0, c = getchar();
    for (; c >= '0' && c <= '9'; c = getchar()) number = 10 * number + c - '0';
    while (c != EOF && (c != '\n' || ++lines < 2)) c = getchar();
    return number;
}

void grader_begin(void) {
    printf("\036calling loose\n");
    fflush(stdout);
}

static void show_text(const unsigned char *text, size_t most, char quote) {
    size_t i;
    putchar(quote);
    for (i = 0; i < most && (text[i] != 0 || quote == '\''); i++) {
        if (text[i] == '\n') printf("\\n");
        else if (text[i] == '\t') printf("\\t");
        else if (text[i] < ' ') printf("\\x%02x", text[i]);
        else printf(text[i] == quote || text[i] == '\\' ? "\\%c" : "%c", text[i]);
    }
    putchar(quote);
}

/* With the fewest digits that read back as the same number. */
static void show_real(double value, int is_single) {
    char text[40];
    int digits = is_single ? 6 : 15;
    do sprintf(text, "%.*g", digits, value);
    while (digits++ < 17 && (is_single ? (float)strtod(text, NULL) : strtod(text, NULL)) != value);
    printf(strpbrk(text, ".en") ? "%s" : "%s.0", text);
}

static void show_one(int type, const void *value) {
    switch (type) {
    case BOOLEAN: printf(*(const char *)value ? "true" : "false"); break;
    case CHARACTER: show_text(value, 1, '\''); break;
    case 3: printf("%d", *(const signed char *)value); break;
    case BYTE: printf("%d", *(const unsigned char *)value); break;
    case 5: printf("%d", *(const short *)value); break;
    case 6: printf("%d", *(const unsigned short *)value); break;
    case 7: printf("%d", *(const int *)value); break;
    case 8: printf("%u", *(const unsigned *)value); break;
    case 9: printf("%ld", *(const long *)value); break;
    case 10: printf("%lu", *(const unsigned long *)value); break;
    case 11: printf("%lld", *(const long long *)value); break;
    case 12: printf("%llu", *(const unsigned long long *)value); break;
    case 13: show_real(*(const float *)value, 1); break;
    case 14: show_real(*(const double *)value, 0); break;
    default: show_real((double)*(const long double *)value, 0);
    }
}

/* -1 where nothing says how many there are. An array has `room` for so many, and a pointer for 0. */
static long next_length(const char **shape, size_t room) {
    char *end;
    long length = strtol(*shape, &end, 10);
    if (end == *shape) length = -1;
    *shape = end;
    return room != 0 && length > (long)room ? (long)room : length;
}

static void show_row(int type, const char *row, const char **shape, size_t bytes) {
    long i, length = next_length(shape, bytes / sizes[type]);
    if (row == NULL) {
        printf(length == 0 ? "[]" : "NULL");
    } else if (length < 0 && type == CHARACTER) {
        show_text((const unsigned char *)row, bytes ? bytes : (size_t)-1, '"');
    } else if (length < 0 && bytes == 0) {
        printf("<a pointer>");
    } else {
        if (length < 0) length = (long)(bytes / sizes[type]);
        putchar('[');
        for (i = 0; i < length; i++) {
            if (i > 0) printf(", ");
            show_one(type, row + i * sizes[type]);
        }
        putchar(']');
    }
}

/* Rows of `row_bytes` that follow each other, or with 0, pointers to rows. */
static void show_rows(int type, const char *rows, const char *shape, size_t bytes, size_t row_bytes) {
    size_t room = bytes / (row_bytes ? row_bytes : sizeof rows);
    long i, length = next_length(&shape, room);
    if (rows == NULL || (length < 0 && room == 0)) {
        printf(rows != NULL ? "<a pointer>" : length == 0 ? "[]" : "NULL");
        return;
    }
    putchar('[');
    for (i = 0; i < (length < 0 ? (long)room : length); i++) {
        if (i > 0) printf(", ");
        show_row(type, row_bytes ? rows + i * row_bytes : ((const char *const *)rows)[i], &shape, row_bytes);
    }
    putchar(']');
}

void grader_show(const char *word, const char *shape, int form, const void *value, unsigned long bytes,
                 unsigned long row_bytes) {
    const char *const *pointer = value;
    printf("\036%s ", word);
    if (form > ROWS) show_rows(form - ROWS, *pointer, shape, bytes, 0);
    else if (form > GRID) show_rows(form - GRID, *pointer, shape, bytes, row_bytes);
    else if (form > ROW) show_row(form - ROW, *pointer, &shape, bytes);
    else if (form > NOTHING) show_one(form, value);
    else if (form == POINTER) printf(*pointer == NULL ? "NULL" : "<a pointer>");
    else if (form != NOTHING) printf("<a struct>");
    putchar('\n');
    fflush(stdout);
}
