/* random.h: pseudo-random numbers. */
#ifndef RANDOM_H
#define RANDOM_H

#include "genlib.h"

/* Seeds from the clock. Without it, every run gets the same numbers. */
void Randomize(void);

/* From low to high, both included. */
int RandomInteger(int low, int high);

/* From low up to, but not including, high. */
double RandomReal(double low, double high);

/* TRUE with probability p. */
bool RandomChance(double p);

#endif
