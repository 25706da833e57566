/* replaceable.h: lets a program define a function that has the same name as one in the library. */
#ifndef REPLACEABLE_H
#define REPLACEABLE_H

/* The linker prefers the program's own definition to a weak one, instead of reporting a clash. */
#define REPLACEABLE __attribute__((weak))

#endif
