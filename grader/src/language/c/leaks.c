/* The part of the companion that notes, under AddressSanitizer, the blocks that a program never frees.
 *
 * LeakSanitizer would have to start a process, and passes over a list that a global variable still leads to.
 * This counts each block that the program's own code asked for, and none that a library keeps for itself. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define WEAK __attribute__((weak))
/* Only the first so many blocks are followed. */
#define MOST_BLOCKS (1 << 20)
#define MOST_PLACES 16

WEAK int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                                   void (*)(const volatile void *));
WEAK int __sanitizer_get_ownership(const volatile void *block);
WEAK size_t __asan_get_alloc_stack(void *block, void **trace, size_t size, int *thread);

struct module {
    size_t base, start, end;
};

/* Mapped, and only under the sanitizer: trial.c copies all static memory back after every trial. */
static size_t *blocks;
static size_t block_count;

static void on_malloc(const volatile void *block, size_t size) {
    size_t index = __atomic_fetch_add(&block_count, 1, __ATOMIC_RELAXED);
    (void)size;
    if (index < MOST_BLOCKS) blocks[index] = (size_t)block;
}

static void on_free(const volatile void *block) {
    (void)block;
}

__attribute__((constructor)) static void follow_blocks(void) {
    if (!__sanitizer_install_malloc_and_free_hooks) return;
    blocks = mmap(NULL, MOST_BLOCKS * sizeof *blocks, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (blocks != MAP_FAILED) __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

/* The program is the first module, unless a host has loaded it. */
static int find_program(struct dl_phdr_info *info, size_t size, void *found) {
    struct module *program = found;
    const char *name = strrchr(info->dlpi_name, '/');
    (void)size;
    if (program->end != 0 && (name == NULL || strcmp(name, "/program") != 0)) return 0;
    program->base = program->start = program->end = info->dlpi_addr;
    for (int i = 0; i < info->dlpi_phnum; i++) {
        size_t end = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr + info->dlpi_phdr[i].p_memsz;
        if (end > program->end) program->end = end;
    }
    return 0;
}

static int by_address(const void *one, const void *other) {
    return (*(const size_t *)one > *(const size_t *)other) - (*(const size_t *)one < *(const size_t *)other);
}

/* This runs after the program's own destructors. Each note is `leak OFFSET BLOCKS`. */
__attribute__((destructor)) static void note_leaks(void) {
    size_t count = block_count < MOST_BLOCKS ? block_count : MOST_BLOCKS, kept = 0;
    size_t places[MOST_PLACES] = {0}, counts[MOST_PLACES] = {0};
    struct module program = {0, 0, 0};
    char path[4096];

    if (count == 0) return;
    block_count = MOST_BLOCKS;
    dl_iterate_phdr(find_program, &program);
    for (size_t i = 0; i < count; i++)
        if (__sanitizer_get_ownership((void *)blocks[i])) blocks[kept++] = blocks[i];
    qsort(blocks, kept, sizeof *blocks, by_address);
    for (size_t i = 0; i < kept; i++) {
        void *trace[2] = {NULL, NULL};
        size_t caller, place = 0;
        int thread;
        if (i > 0 && blocks[i] == blocks[i - 1]) continue;
        __asan_get_alloc_stack((void *)blocks[i], trace, 2, &thread);
        caller = (size_t)trace[1];
        if (caller <= program.start || caller >= program.end) continue;
        while (place < MOST_PLACES && places[place] != 0 && places[place] != caller) place++;
        if (place < MOST_PLACES) places[place] = caller, counts[place]++;
    }
    snprintf(path, sizeof path, "%s/.grader-notes", getenv("HOME"));
    for (size_t place = 0; place < MOST_PLACES && places[place] != 0; place++) {
        int file = openat(AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND, 0644);
        if (file >= 0) dprintf(file, "leak %#zx %zu\n", places[place] - program.base - 1, counts[place]);
    }
}
