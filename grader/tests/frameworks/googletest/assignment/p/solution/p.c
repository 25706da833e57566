#include <stdlib.h>
#include "p.h"
int square(int x) { return x * x; }
int half(int x) { return x / 2; }
int first(const int *numbers) { if (!numbers) abort(); return numbers[0]; }
