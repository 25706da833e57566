/* A fork server in which the sanitizer has already started. Each child loads a program that was
 * built as a shared object, and runs it. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

#define UNCHECKED __attribute__((no_sanitize_address))
#define EXPORTED __attribute__((visibility("default")))

extern char **environ;
char **grader_serve(void);

/* What -ftrivial-auto-var-init=pattern fills unset variables with. clang has another for reals. */
#ifdef __clang__
#define IS_PATTERN(byte) ((byte) == 0xAA || (byte) == 0xFF)
#else
#define IS_PATTERN(byte) ((byte) == 0xFE)
#endif

/* A value may look like the pattern by chance. The note only has the program built the plain way. */
UNCHECKED static void note_if_unset(const unsigned char *bytes, size_t size) {
    static int noted;
    char path[4096];
    for (size_t i = 0; i < size; i++)
        if (noted || !IS_PATTERN(bytes[i])) return;
    noted = 1;
    snprintf(path, sizeof path, "%s/.grader-notes", getenv("HOME"));
    if (dprintf(open(path, O_WRONLY | O_CREAT | O_APPEND, 0644), "read-unset\n") < 0) abort();
}

/* The program calls these before each read, in place of the sanitizer's own checks. */
#define WATCH(size)                                                  \
    void __asan_load##size(void *address);                           \
    EXPORTED UNCHECKED void __wrap___asan_load##size(void *address) { \
        __asan_load##size(address);                                  \
        note_if_unset(address, size);                                \
    }
WATCH(1)
WATCH(2)
WATCH(4)
WATCH(8)
WATCH(16)

void __asan_loadN(void *address, long size);
EXPORTED UNCHECKED void __wrap___asan_loadN(void *address, long size) {
    __asan_loadN(address, size);
    note_if_unset(address, size);
}

int main(void) {
    char **arguments = grader_serve();
    void *program = dlopen(arguments[0], RTLD_NOW);
    int (*start)(int, char **, char **), count = 0;
    if (program == NULL || (*(void **)&start = dlsym(program, "main")) == NULL) abort();
    while (arguments[count] != NULL) count++;
    exit(start(count, arguments, environ));
}
