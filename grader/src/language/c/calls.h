/* Tells show.c the type of a value.
 *
 * It comes before the student's code, out of reach of their macros, and its own macros expand only to names that
 * start with `grader_`. It includes nothing, since a student may use any name of a header that they do not include. */
typedef int grader_number;
struct grader_type {
    unsigned long grader_size;
    void (*grader_show_fields)(const void *);
};
struct grader_nothing {
    char grader_unused;
};

void grader_put(const char *text);
void grader_end_record(void);
void grader_constant(const char *name, long number);
void grader_show(const char *shape, int form, const struct grader_type *fields, const void *value,
                 unsigned long bytes, unsigned long row_bytes);

typedef _Bool grader_1;
typedef char grader_2;
typedef signed char grader_3;
typedef unsigned char grader_4;
typedef short grader_5;
typedef unsigned short grader_6;
typedef int grader_7;
typedef unsigned grader_8;
typedef long grader_9;
typedef unsigned long grader_10;
typedef long long grader_11;
typedef unsigned long long grader_12;
typedef float grader_13;
typedef double grader_14;
typedef long double grader_15;

/* A form is the number of one of those types, plus one of the arrangements below. */
#define GRADER_TYPES(X, E) \
    X(1, E) X(2, E) X(3, E) X(4, E) X(5, E) X(6, E) X(7, E) X(8, E) X(9, E) X(10, E) X(11, E) X(12, E) X(13, E) X(14, E) X(15, E)
enum { GRADER_POINTER = -1, GRADER_NOTHING, GRADER_STRUCT = 16, GRADER_ROW = 100, GRADER_GRID = 200, GRADER_ROWS = 300 };

#define GRADER_FORM(N, E)                                                               \
    grader_##N: N, grader_##N *: N + GRADER_ROW, const grader_##N *: N + GRADER_ROW,    \
    grader_##N (*)[]: N + GRADER_GRID, const grader_##N (*)[]: N + GRADER_GRID,         \
    grader_##N **: N + GRADER_ROWS, const grader_##N **: N + GRADER_ROWS,
#define GRADER_IF_GRID(N, E) grader_##N (*)[]: E, const grader_##N (*)[]: E,
#define GRADER_IS(E, T) __builtin_types_compatible_p(__typeof__(E), T)

#define GRADER_VALUE(E) __builtin_choose_expr(GRADER_IS(E, void), (E, (struct grader_nothing){0}), E)

/* An enum is compatible with a type of integer, but with no other enum. */
enum grader_signed { GRADER_SIGNED = -1 };
enum grader_unsigned { GRADER_UNSIGNED };
#define GRADER_IS_ENUM(E, T) (GRADER_IS(E, T) && !GRADER_IS(E, enum grader_signed) && !GRADER_IS(E, enum grader_unsigned))

/* calls.jinja defines GRADER_STRUCTS, and GRADER_ENUMS, which shows a constant and is false for anything else. */
#define GRADER_SHOW(shape, wants_fields, E)                                                                        \
    {                                                                                                              \
        __auto_type grader_value = E;                                                                              \
        if (!(GRADER_ENUMS(grader_value)))                                                                         \
        grader_show(shape,                                                                                         \
                    _Generic(grader_value, GRADER_TYPES(GRADER_FORM, 0) struct grader_nothing: GRADER_NOTHING,     \
                             default: __builtin_classify_type(grader_value) == 5 ? GRADER_POINTER : GRADER_STRUCT), \
                    wants_fields ? _Generic(grader_value, GRADER_STRUCTS default: 0) : 0, &grader_value,           \
                    GRADER_IS(E, __typeof__(grader_value)) ? 0 : sizeof(E),                                        \
                    sizeof *_Generic(grader_value, GRADER_TYPES(GRADER_IF_GRID, grader_value) default: (grader_2 *)0)); \
    }

#define GRADER_RECORD(word, shape, wants_fields, E) \
    grader_put("\036" word " ");                    \
    GRADER_SHOW(shape, wants_fields, E)             \
    grader_end_record();
