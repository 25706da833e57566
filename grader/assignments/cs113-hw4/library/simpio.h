/* simpio.h: input, one whole line at a time. */
#ifndef SIMPIO_H
#define SIMPIO_H

#include "genlib.h"

/* Each reads a line from stdin, and asks again until it holds one number. End of input is an error. */
int GetInteger(void);
long GetLong(void);
double GetReal(void);

/* The next line, of any length, as a fresh string without its newline. NULL at the end of the file. */
string GetLine(void);
string ReadLine(FILE *file);

#endif
