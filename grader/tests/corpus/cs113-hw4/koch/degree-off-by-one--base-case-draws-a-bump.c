/* Sample Student 39 */
#include "turtle.h"
#include "simpio.h"
#include "genlib.h"
void Side(double, int);
void Third(double len, int deg) { if (deg == 0) DrawTurtle(len / 3); else Side(len / 3, deg - 1); }
void Side(double len, int deg) {
    Third(len, deg); TurnLeft(60); Third(len, deg); TurnRight(120);
    Third(len, deg); TurnLeft(60); Third(len, deg);
}
int main(void) {
    InitTurtle();
    printf("Side: "); double len = GetReal();
    printf("Degree: "); int deg = GetInteger();
    if (deg < 0) deg = 0; else if (deg > 5) deg = 5;
    TurnRight(150);
    Side(len, deg); TurnRight(120); Side(len, deg); TurnRight(120); Side(len, deg);
}
