/* Tells show.c the type of a value. It includes nothing, since a student's function may have the name of
 * any in a header that they did not include. */
int grader_request(void);
void grader_begin(void);
void grader_show(const char *word, const char *shape, int form, const void *value, unsigned long bytes,
                 unsigned long row_bytes);

struct grader_nothing {
    char unused;
};

/* A form is one of these numbers, plus one of the arrangements below. */
#define GRADER_TYPES(X, E)                                                                               \
    X(_Bool, 1, E) X(char, 2, E) X(signed char, 3, E) X(unsigned char, 4, E) X(short, 5, E)              \
    X(unsigned short, 6, E) X(int, 7, E) X(unsigned, 8, E) X(long, 9, E) X(unsigned long, 10, E)         \
    X(long long, 11, E) X(unsigned long long, 12, E) X(float, 13, E) X(double, 14, E) X(long double, 15, E)
enum { GRADER_STRUCT = -2, GRADER_POINTER, GRADER_NOTHING, GRADER_ROW = 100, GRADER_GRID = 200, GRADER_ROWS = 300 };

#define GRADER_FORM(T, N, E)                                                                 \
    T: N, T *: N + GRADER_ROW, const T *: N + GRADER_ROW, T (*)[]: N + GRADER_GRID,          \
    const T (*)[]: N + GRADER_GRID, T **: N + GRADER_ROWS, const T **: N + GRADER_ROWS,
#define GRADER_IF_GRID(T, N, E) T (*)[]: E, const T (*)[]: E,
#define GRADER_IS(E, T) __builtin_types_compatible_p(__typeof__(E), T)

#define GRADER_VALUE(E) __builtin_choose_expr(GRADER_IS(E, void), (E, (struct grader_nothing){0}), E)

#define GRADER_SHOW(word, shape, E)                                                                        \
    do {                                                                                                   \
        __auto_type grader_value = E;                                                                      \
        grader_show(word, shape,                                                                           \
                    _Generic(grader_value, GRADER_TYPES(GRADER_FORM, 0) struct grader_nothing: GRADER_NOTHING, \
                             default: __builtin_classify_type(grader_value) == 5 ? GRADER_POINTER : GRADER_STRUCT), \
                    &grader_value, GRADER_IS(E, __typeof__(grader_value)) ? 0 : sizeof(E),                 \
                    sizeof *_Generic(grader_value, GRADER_TYPES(GRADER_IF_GRID, grader_value) default: (char *)0)); \
    } while (0)
