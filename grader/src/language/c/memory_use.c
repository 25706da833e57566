/* Linked into a program whose every access to an array, or through a pointer, calls a function here.
 * It notes how much data the program reads in the heap, and in fixed memory: static or on the stack. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <malloc.h>
#include <printf.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MARKS (1 << 22)
#define MOST_BLOCKS 1024
#define MOST_ARGUMENTS 32
/* Stands for any number of filled bytes. */
#define FULL (1 << 30)

enum { HEAP, FIXED, ELSEWHERE };
enum { WRITTEN = 1, COUNTED = 2, VALUE = 4, FILLED = 8 };
enum access { LOAD, STORE, LIBRARY_READ };

extern char __data_start[], _end[];
void *__real_calloc(size_t, size_t), __real_free(void *);

static char **arguments;
static unsigned char marks[2][MARKS];
static size_t bytes[2], values[2], accesses[2], allocations, filled;
static struct block { char *start; size_t size; } blocks[MOST_BLOCKS];

/* The heap is made to be one piece, which lies between static memory and the stack. */
__attribute__((constructor(101))) static void start(int count, char **words) {
    (void)count;
    arguments = words;
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_ARENA_MAX, 1);
}

static int region(char *at) {
    if (at >= (char *)__builtin_frame_address(0)) return at < (char *)arguments ? FIXED : ELSEWHERE;
    if (at >= _end) return at < (char *)sbrk(0) ? HEAP : ELSEWHERE;
    return at >= __data_start ? FIXED : ELSEWHERE;
}

/* Gives 1 if the byte did not have the mark yet. */
static int mark(int where, char *at, int kind) {
    unsigned char *had = &marks[where][(size_t)at % MARKS];
    return *had & kind ? 0 : (*had |= kind, 1);
}

/* Called before bytes are read or overwritten, so that data counts even if it is cleared later. */
static void note_filled(char *at, size_t size) {
    if (region(at) != HEAP) return;
    for (size_t i = 0; i < size; i++) filled += at[i] != 0 && mark(HEAP, at + i, FILLED);
}

/* Zeros are not data. A pointer counts for the memory that it leads to, wherever it is stored.
 * Text is what is read as characters, where only a library has written. The rest are values, but for the links
 * between blocks: a list of rows is judged by its rows. */
static void watch(char *at, size_t size, enum access access) {
    int where = region(at), leads_to = ELSEWHERE;
    if (where == ELSEWHERE) return;
    if (where == HEAP) note_filled(at, size);
    if (access == LOAD && size == sizeof at) leads_to = region(*(char **)at);
    int is_link = where == HEAP && leads_to == HEAP, is_wide = access == LOAD && size > 1;
    if (leads_to != ELSEWHERE) where = leads_to;
    accesses[where]++;
    for (char *end = at + size; at < end; at++) {
        if (access == STORE) {
            mark(where, at, WRITTEN);
        } else if (*at != 0) {
            bytes[where] += mark(where, at, COUNTED);
            if (!is_link && (is_wide || marks[where][(size_t)at % MARKS] & WRITTEN))
                values[where] += mark(where, at, VALUE);
        }
    }
}

#define HOOKS(name, parameters, size) \
    void __asan_load##name##_noabort parameters { watch(at, size, LOAD); } \
    void __asan_store##name##_noabort parameters { watch(at, size, STORE); }
#define SIZED(size) HOOKS(size, (char *at), size)
SIZED(1) SIZED(2) SIZED(4) SIZED(8) SIZED(16) HOOKS(N, (char *at, size_t size), size)
void __asan_handle_no_return(void) {}

/* Most of what a library does to a block is not seen as it happens. So each block starts as zeros, and is looked at
 * when it is freed, or at the end. A copy of the name of an input file is not data. */
static void inspect(struct block *block) {
    size_t i = 0;
    for (char **word = arguments; *word; word++)
        if (strlen(*word) < block->size && !strcmp(*word, block->start) && !faccessat(AT_FDCWD, *word, F_OK, 0))
            i = strlen(*word);
    for (; i < block->size; i++) filled += block->start[i] != 0 && mark(HEAP, block->start + i, FILLED);
    block->start = NULL;
}

static void *add_block(char *start, size_t size) {
    if (allocations == MOST_BLOCKS) filled = FULL;
    else blocks[allocations].start = start, blocks[allocations++].size = size;
    return start;
}

void *__wrap_calloc(size_t count, size_t size) { return add_block(__real_calloc(count, size), count * size); }
void *__wrap_malloc(size_t size) { return __wrap_calloc(1, size); }

void __wrap_free(void *start) {
    for (size_t i = 0; i < allocations && start && filled < FULL; i++)
        if (blocks[i].start == start) inspect(&blocks[i]);
    __real_free(start);
}

static void read_text(char *text) {
    if (region(text) != ELSEWHERE) watch(text, strlen(text), LIBRARY_READ);
}

static char *add_text(char *text) { return text ? add_block(text, strlen(text) + 1) : NULL; }

/* Each of these functions has at most four arguments, none larger than a pointer. */
#define WRAP(name, before, after) \
    char *__real_##name(char *, char *, size_t, size_t); \
    char *__wrap_##name(char *a, char *b, size_t c, size_t d) { return before, after(__real_##name(a, b, c, d)); }
#define BEFORE(name, action) WRAP(name, action, )
WRAP(strdup, (void)0, add_text) WRAP(strndup, (void)0, add_text)
BEFORE(puts, read_text(a)) BEFORE(fputs, read_text(a)) BEFORE(strcpy, read_text(b))
BEFORE(fwrite, watch(a, (size_t)b * c, LIBRARY_READ)) BEFORE(memcpy, watch(b, c, LIBRARY_READ))
BEFORE(memset, note_filled(a, c)) BEFORE(bzero, note_filled(a, (size_t)b))
BEFORE(explicit_bzero, note_filled(a, (size_t)b))
/* Blocks from these are taken to be filled. */
BEFORE(realloc, filled = FULL) BEFORE(reallocarray, filled = FULL)
BEFORE(aligned_alloc, filled = FULL) BEFORE(posix_memalign, filled = FULL)

static int print(FILE *file, const char *format, va_list list) {
    int types[MOST_ARGUMENTS] = {0};
    size_t count = parse_printf_format(format, MOST_ARGUMENTS, types);
    va_list copy;
    va_copy(copy, list);
    for (size_t i = 0; i < count && i < MOST_ARGUMENTS; i++) {
        if (types[i] == PA_STRING) read_text(va_arg(copy, char *));
        else if (types[i] == PA_DOUBLE) va_arg(copy, double);
        else if (types[i] == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE)) va_arg(copy, long double);
        else va_arg(copy, long);
    }
    va_end(copy);
    return vfprintf(file, format, list);
}

#define PRINTS(name, file, ...) \
    int __wrap_##name(__VA_ARGS__, ...) { \
        va_list list; \
        va_start(list, format); \
        int length = print(file, format, list); \
        va_end(list); \
        return length; \
    }
PRINTS(printf, stdout, const char *format) PRINTS(fprintf, file, FILE *file, const char *format)

__attribute__((destructor(101))) static void note_use(void) {
    char path[4096];
    for (size_t i = 0; i < allocations && filled < FULL; i++)
        if (blocks[i].start) inspect(&blocks[i]);
    snprintf(path, sizeof path, "%s/.grader-notes", getenv("HOME"));
    dprintf(openat(AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND, 0644), "memory-use %zu %zu %zu %zu %zu %zu %zu %zu\n",
            bytes[HEAP], values[HEAP], accesses[HEAP], bytes[FIXED], values[FIXED], accesses[FIXED], allocations, filled);
}
