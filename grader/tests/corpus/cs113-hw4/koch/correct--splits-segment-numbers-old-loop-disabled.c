/* Sample Student 36 */
#include <math.h>
#include "turtle.h"
#include "simpio.h"
#include "genlib.h"
double unit;
/* the turn after piece k comes from the last nonzero base-4 digit of k */
int Angle(int k, int d) { return d == 0 ? -120 : k % 4 == 0 ? Angle(k / 4, d - 1) : k % 4 == 2 ? -120 : 60; }
void Pieces(int first, int last, int d) {
#if 0
    for (k = first; k <= last; k++) { DrawTurtle(unit); TurnLeft(Angle(k, d)); }
#endif
    if (first < last) { Pieces(first, (first + last) / 2, d); Pieces((first + last) / 2 + 1, last, d); return; }
    DrawTurtle(unit / 2); DrawTurtle(unit / 2);
    TurnLeft(Angle(first, d));
}
void main() {
    InitTurtle();
    puts("Length?"); unit = GetReal();
    puts("Degree?"); int d = GetInteger();
    d = d > 5 ? 5 : d < 0 ? 0 : d;
    unit /= pow(3, d);
    Pieces(1, 3 << 2 * d, d);
    printf("Drew %d segments.\n", 3 << 2 * d);
}
