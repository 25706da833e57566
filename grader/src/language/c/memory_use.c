/* Linked into a program whose every access to an array, or through a pointer, calls a function here.
 * It notes how much data the program's own code reads in the heap, and in fixed memory: static or on the stack. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MARKS (1 << 22)
#define MOST_BLOCKS 1024
/* Stands for any number of filled bytes. */
#define FULL (1 << 30)

enum { HEAP, FIXED, ELSEWHERE };
enum { WRITTEN = 1, COUNTED = 2 };

extern char __data_start[], _end[];
void *__real_calloc(size_t, size_t), __real_free(void *);

static char **arguments;
static unsigned char marks[2][MARKS];
static size_t bytes[2], accesses[2], allocations, filled;
static int beyond_text;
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

/* Zeros are not data. A pointer counts for the memory that it leads to, wherever it is stored.
 * Text is what is read as characters, where only a library has written. A list of rows is judged by its rows. */
static void watch(char *at, size_t size, int is_write) {
    int where = region(at), leads_to = ELSEWHERE;
    if (where == ELSEWHERE) return;
    if (!is_write && size == sizeof at) leads_to = region(*(char **)at);
    int is_link = where == HEAP && leads_to == HEAP;
    if (leads_to != ELSEWHERE) where = leads_to;
    accesses[where]++;
    for (size_t i = 0; i < size; i++) {
        unsigned char *mark = &marks[where][(size_t)(at + i) % MARKS];
        if (is_write) {
            *mark |= WRITTEN;
        } else if (at[i] != 0) {
            if (where == HEAP && !is_link && (size > 1 || *mark & WRITTEN)) beyond_text = 1;
            bytes[where] += !(*mark & COUNTED);
            *mark |= COUNTED;
        }
    }
}

#define HOOKS(name, parameters, size) \
    void __asan_load##name##_noabort parameters { watch(at, size, 0); } \
    void __asan_store##name##_noabort parameters { watch(at, size, 1); }
#define SIZED(size) HOOKS(size, (char *at), size)
SIZED(1) SIZED(2) SIZED(4) SIZED(8) SIZED(16) HOOKS(N, (char *at, size_t size), size)
void __asan_handle_no_return(void) {}

/* What a library does to a block is not seen as it happens. So each block starts as zeros, and is looked at when
 * it is freed, or at the end. A copy of the name of an input file is not data. */
static void inspect(struct block *block) {
    size_t i = 0;
    for (char **word = arguments; *word; word++)
        if (strlen(*word) < block->size && !strcmp(*word, block->start) && !faccessat(AT_FDCWD, *word, F_OK, 0))
            i = strlen(*word);
    for (; i < block->size; i++) filled += block->start[i] != 0;
    block->start = NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    char *start = __real_calloc(count, size);
    if (allocations == MOST_BLOCKS) filled = FULL;
    else blocks[allocations].start = start, blocks[allocations++].size = count * size;
    return start;
}

void *__wrap_malloc(size_t size) { return __wrap_calloc(1, size); }

void __wrap_free(void *start) {
    for (size_t i = 0; i < allocations && start && filled < FULL; i++)
        if (blocks[i].start == start) inspect(&blocks[i]);
    __real_free(start);
}

/* Blocks from these are taken to be filled. Each has at most three arguments, all of the size of a pointer. */
#define FILLS(name) \
    void *__real_##name(size_t, size_t, size_t); \
    void *__wrap_##name(size_t a, size_t b, size_t c) { return filled = FULL, __real_##name(a, b, c); }
FILLS(realloc) FILLS(reallocarray) FILLS(aligned_alloc) FILLS(posix_memalign)

__attribute__((destructor(101))) static void note_use(void) {
    char path[4096];
    for (size_t i = 0; i < allocations && filled < FULL; i++)
        if (blocks[i].start) inspect(&blocks[i]);
    snprintf(path, sizeof path, "%s/.grader-notes", getenv("HOME"));
    dprintf(openat(AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND, 0644), "memory-use %zu %zu %zu %zu %zu %zu %d\n",
            bytes[HEAP], accesses[HEAP], bytes[FIXED], accesses[FIXED], allocations, filled, beyond_text);
}
