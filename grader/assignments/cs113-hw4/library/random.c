/* random.c: see random.h. */
#include "random.h"

#include <math.h>
#include <time.h>

#include "replaceable.h"

static double BelowOne(void) {
    return rand() / ((double)RAND_MAX + 1);
}

REPLACEABLE void Randomize(void) {
    srand((unsigned)time(NULL));
}

REPLACEABLE int RandomInteger(int low, int high) {
    return (int)(low + floor(BelowOne() * ((double)high - low + 1)));
}

REPLACEABLE double RandomReal(double low, double high) {
    return low + BelowOne() * (high - low);
}

REPLACEABLE bool RandomChance(double p) {
    return BelowOne() < p;
}
