/* genlib.h: the types, memory allocation and error reporting that the rest of the library shares. */
#ifndef GENLIB_H
#define GENLIB_H

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

/* bool is already there after <stdbool.h>, in C23 and in C++. */
#if !defined(bool) && !defined(__cplusplus) && (!defined(__STDC_VERSION__) || __STDC_VERSION__ < 202311L)
typedef int bool;
#endif

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

typedef char *string;
typedef FILE *stream;

/* A pointer that differs from NULL and from every real one, to mean "no value". */
extern char undefined_object[];
#define UNDEFINED ((void *)undefined_object)

/* GetBlock returns that many bytes of fresh memory, or ends the program with an error. */
void *GetBlock(size_t bytes);
void FreeBlock(void *block);

/* New(T *) allocates one T. NewArray(n, T) allocates n of them. */
#define New(pointerType) ((pointerType)GetBlock(sizeof *((pointerType)NULL)))
#define NewArray(n, elementType) ((elementType *)GetBlock((n) * sizeof(elementType)))

/* Prints "Error: " and a printf-style message on stderr, and ends the program with status 1. */
void Error(const char *format, ...);

/* repeat { ... } loops until a break or a return. */
#define repeat for (;;)

#endif
