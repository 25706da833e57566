/* Sample Student 8 */
#include "turtle.h"
#include "simpio.h"

void Fractal(double l, int d)
{
    if (d == 0) {
        DrawTurtle(l);
    } else {
        Fractal(l / 3, d - 1);
        TurnLeft(60);
        Fractal(l / 3, d - 1);
        TurnRight(120);
        Fractal(l / 3, d - 1);
        TurnLeft(60);
        Fractal(l / 3, d - 1);
    }
}

int main(void)
{
    double l;
    int d;
    InitTurtle();
    printf("Length of a side: ");
    l = GetReal();
    printf("Degree: ");
    d = GetInteger();
    if (d > 5) d = 5; else if (d < 0) d = 0;
    TurnRight(90);      /* base first */
    Fractal(l, d);
    TurnLeft(120);      /* up the right side */
    Fractal(l, d);
    TurnLeft(120);      /* and down the left */
    Fractal(l, d);
    return 0;
}
