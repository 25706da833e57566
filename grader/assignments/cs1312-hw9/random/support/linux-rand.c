/* The expected boards come from glibc's rand. Where the C library is another (macOS, musl), this file
 * supplies the same numbers. With glibc it is empty, unless OWN_RAND is defined. */
#include <stdint.h>
#include <stdlib.h>

#if !defined(__GLIBC__) || defined(OWN_RAND)

/* Each number is the sum of the 3rd and the 31st before it. */
static uint32_t recent[31];
static int oldest = -1;

__attribute__((weak)) void srand(unsigned seed) {
    int64_t value = seed == 0 ? 1 : (int32_t)seed;
    for (int i = 0; i < 31; i++) {
        recent[i] = (uint32_t)value;
        value = value * 16807 % 2147483647;
        if (value < 0) value += 2147483647;
    }
    oldest = 3;
    for (int i = 0; i < 310; i++) rand();
}

__attribute__((weak)) int rand(void) {
    uint32_t sum;
    if (oldest < 0) srand(1);
    sum = recent[oldest] += recent[(oldest + 28) % 31];
    oldest = (oldest + 1) % 31;
    return (int)(sum >> 1);
}

#endif
