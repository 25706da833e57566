/* Reads the request for a call, and prints its values. model/call.rs describes both.
 *
 * A pointer does not say how many values it leads to. So `shape` has the length of the expected list, and then
 * that of each list in it. This is C89, as a problem's flags may ask, and C++ too.
 *
 * A student's own strlen, putchar or strtol would be linked in place of the library's. So this uses only
 * names that no exercise asks for. A program that has one all the same is renamed, by flags from calls.rs. */
#undef stdin
#undef stdout
#undef stderr
#undef fflush
#undef vsnprintf
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#include <stdarg.h>
#include <stdio.h>

/* As in calls.h. */
enum { BOOLEAN = 1, CHARACTER, BYTE = 4, STRUCT = 16, POINTER = -1, NOTHING, ROW = 100, GRID = 200, ROWS = 300 };
struct grader_type {
    unsigned long size;
    void (*show)(const void *);
};

enum { DEEPEST = 50, MOST_OBJECTS = 20000 };

static const size_t sizes[] = {0,           1,           1,           1,
                               1,           sizeof(short), sizeof(short), sizeof(int),
                               sizeof(int), sizeof(long), sizeof(long), sizeof(long long),
                               sizeof(long long), sizeof(float), sizeof(double), sizeof(long double)};

/* The objects that are being shown, from the outermost. A first field has the address of its object. */
static struct {
    const void *address, *type;
} around[DEEPEST];
static int depth, objects;

static void put(int c) {
    putc_unlocked(c, stdout);
}

void grader_put(const char *text) {
    while (*text != 0) put(*text++);
}

static char formatted[64];

static const char *format(const char *pattern, ...) {
    va_list values;
    va_start(values, pattern);
    vsnprintf(formatted, sizeof formatted, pattern, values);
    va_end(values);
    return formatted;
}

static void scan(const char *text, const char *pattern, ...) {
    va_list places;
    va_start(places, pattern);
    vsscanf(text, pattern, places);
    va_end(places);
}

/* Returns the call's number. */
int grader_request(int *catches) {
    int number = 0, lines = 0, c = getc_unlocked(stdin);
    for (; c >= '0' && c <= '9'; c = getc_unlocked(stdin)) number = 10 * number + c - '0';
    for (; c != EOF && (c != '\n' || ++lines < 2); c = getc_unlocked(stdin)) *catches |= lines == 0 && c == 'c';
    return number;
}

void grader_end_record(void) {
    put('\n');
    fflush(stdout);
    objects = 0;
}

/* Returns whether to show the object's fields. `grader_leave` must then follow them. */
int grader_enter(const void *address, const void *type) {
    int i = 0;
    while (i < depth && (around[i].address != address || around[i].type != type)) i++;
    if (i < depth || depth == DEEPEST || ++objects > MOST_OBJECTS) {
        grader_put(i < depth ? "CYCLE" : "<too much>");
        return 0;
    }
    around[depth].address = address;
    around[depth++].type = type;
    return 1;
}

void grader_leave(void) {
    depth--;
}

void grader_text(const char *text, unsigned long length, char quote) {
    put(quote);
    for (; length > 0; length--, text++) {
        if (*text == quote || *text == '\\') put('\\');
        if (*text == '\n') grader_put("\\n");
        else if (*text == '\t') grader_put("\\t");
        else if ((unsigned char)*text < ' ') grader_put(format("\\x%02x", *text));
        else put(*text);
    }
    put(quote);
}

/* With the fewest digits that read back as the same number. */
static void show_real(double value, int is_single) {
    int digits = is_single ? 6 : 15;
    const char *end = formatted;
    double back = 0;
    do scan(format("%.*g", digits, value), "%lf", &back);
    while (digits++ < 17 && (is_single ? (float)back : back) != value);
    grader_put(formatted);
    while (*end == '-' || (*end >= '0' && *end <= '9')) end++;
    if (*end == 0) grader_put(".0");
    if (is_single && value - value == 0) put('f');
}

void grader_scalar(int type, const void *value) {
    switch (type) {
    case BOOLEAN: grader_put(*(const char *)value ? "true" : "false"); break;
    case CHARACTER: grader_text((const char *)value, 1, '\''); break;
    case 3: grader_put(format("%d", *(const signed char *)value)); break;
    case BYTE: grader_put(format("%d", *(const unsigned char *)value)); break;
    case 5: grader_put(format("%d", *(const short *)value)); break;
    case 6: grader_put(format("%d", *(const unsigned short *)value)); break;
    case 7: grader_put(format("%d", *(const int *)value)); break;
    case 8: grader_put(format("%u", *(const unsigned *)value)); break;
    case 9: grader_put(format("%ld", *(const long *)value)); break;
    case 10: grader_put(format("%lu", *(const unsigned long *)value)); break;
    case 11: grader_put(format("%lld", *(const long long *)value)); break;
    case 12: grader_put(format("%llu", *(const unsigned long long *)value)); break;
    case 13: show_real(*(const float *)value, 1); break;
    case 14: show_real(*(const double *)value, 0); break;
    default: show_real((double)*(const long double *)value, 0);
    }
}

/* A constant of an enum, which model/call.rs reads both by its name and by its number. */
void grader_constant(const char *name, long number) {
    grader_put("grader_enum(");
    grader_put(name);
    grader_put(format(", %ld)", number));
}

static void show_one(int type, const struct grader_type *fields, const void *value) {
    if (fields == NULL) {
        grader_scalar(type, value);
    } else if (grader_enter(value, fields)) {
        fields->show(value);
        grader_leave();
    }
}

/* -1 where nothing says how many there are. An array has `room` for so many, and a pointer for 0. */
long grader_next_length(const char **shape, unsigned long room) {
    long length = -1;
    int used = 0;
    scan(*shape, "%ld%n", &length, &used);
    *shape += used;
    return room != 0 && length > (long)room ? (long)room : length;
}

static void show_row(int type, const struct grader_type *fields, const char *row, const char **shape, size_t bytes) {
    size_t size = fields != NULL ? fields->size : sizes[type];
    long i, length = grader_next_length(shape, bytes / size);
    if (row == NULL) {
        grader_put(length == 0 ? "[]" : "NULL");
    } else if (length < 0 && type == CHARACTER) {
        for (i = 0; (bytes == 0 || i < (long)bytes) && ((const volatile char *)row)[i] != 0;) i++;
        grader_text(row, (unsigned long)i, '"');
    } else if (length < 0 && bytes == 0) {
        if (fields != NULL) show_one(type, fields, row);
        else grader_put("<a pointer>");
    } else {
        if (length < 0) length = (long)(bytes / size);
        put('[');
        for (i = 0; i < length; i++) {
            if (i > 0) grader_put(", ");
            show_one(type, fields, row + i * size);
        }
        put(']');
    }
}

/* Rows of `row_bytes` that follow each other, or with 0, pointers to rows. */
static void show_rows(int type, const char *rows, const char *shape, size_t bytes, size_t row_bytes) {
    size_t room = bytes / (row_bytes ? row_bytes : sizeof rows);
    long i, length = grader_next_length(&shape, room);
    if (rows == NULL || (length < 0 && room == 0)) {
        grader_put(rows != NULL ? "<a pointer>" : length == 0 ? "[]" : "NULL");
        return;
    }
    put('[');
    for (i = 0; i < (length < 0 ? (long)room : length); i++) {
        if (i > 0) grader_put(", ");
        show_row(type, NULL, row_bytes ? rows + i * row_bytes : ((const char *const *)rows)[i], &shape, row_bytes);
    }
    put(']');
}

/* `fields` is set for a struct whose fields are wanted, and for a pointer to one. */
void grader_show(const char *shape, int form, const struct grader_type *fields, const void *value,
                 unsigned long bytes, unsigned long row_bytes) {
    const char *const *pointer = (const char *const *)value;
    if (form > ROWS) show_rows(form - ROWS, *pointer, shape, bytes, 0);
    else if (form > GRID) show_rows(form - GRID, *pointer, shape, bytes, row_bytes);
    else if (form > ROW) show_row(form - ROW, NULL, *pointer, &shape, bytes);
    else if (form == POINTER && fields != NULL) show_row(STRUCT, fields, *pointer, &shape, bytes);
    else if (form == POINTER) grader_put(*pointer == NULL ? "NULL" : "<a pointer>");
    else if (form == STRUCT && fields == NULL) grader_put("<a struct>");
    else if (form != NOTHING) show_one(form, fields, value);
}

#ifndef __cplusplus
void grader_choose(int number);

int main(void) {
    int catches = 0;
    grader_choose(grader_request(&catches));
    return 0;
}
#endif
