/* genlib.c: see genlib.h. */
#include "genlib.h"

#include <stdarg.h>

#include "replaceable.h"

char undefined_object[] = "UNDEFINED";

REPLACEABLE void *GetBlock(size_t bytes) {
    void *block = malloc(bytes > 0 ? bytes : 1);
    if (block == NULL) Error("No memory available");
    return block;
}

REPLACEABLE void FreeBlock(void *block) {
    free(block);
}

REPLACEABLE void Error(const char *format, ...) {
    va_list arguments;
    fflush(stdout);
    fputs("Error: ", stderr);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}
