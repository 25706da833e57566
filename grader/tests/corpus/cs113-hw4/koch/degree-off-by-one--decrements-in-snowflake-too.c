#include "genlib.h"
#include "simpio.h"
#include "turtle.h"
void KochLine(double length, int degree) {
    if (degree <= 0) { DrawTurtle(length); return; }
    KochLine(length / 3, degree - 1); TurnLeft(60); KochLine(length / 3, degree - 1); TurnRight(120);
    KochLine(length / 3, degree - 1); TurnLeft(60); KochLine(length / 3, degree - 1);
}
int main(void) {
    double length; int degree;
    InitTurtle();
    printf("Length and then degree, please.\n"); length = GetReal(); degree = GetInteger();
    if (degree > 5) degree = 5;
    if (degree < 0) degree = 0;
    MoveTurtle(length * 2 / 3); TurnRight(150);
    KochLine(length, degree - 1); TurnRight(120); KochLine(length, degree - 1); TurnRight(120); KochLine(length, degree - 1);
    return 0;
}
