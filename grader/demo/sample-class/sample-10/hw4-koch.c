/* Sample Student 10 */
#include "genlib.h"
#include "simpio.h"
#include "turtle.h"

static double turns[] = { 60, -120, 60 };

static void Coast(double miles, int detail)
{
    int i = 0;

    if (detail == 0) { DrawTurtle(miles); return; }
    repeat {
        Coast(miles / 3, detail - 1);
        if (i == 3) break;
        TurnLeft(turns[i++]);
    }
}

main()
{
    double miles;
    int detail;

    InitTurtle();
    printf("Enter side: ");
    miles = GetReal();
    printf("Enter degree: ");
    detail = GetInteger();
    if (detail > 5) detail = 5;
    if (detail < 0) detail = 0;
    Coast(miles, detail);
    TurnLeft(-120);
    Coast(miles, detail);
    TurnLeft(-120);
    Coast(miles, detail);
}
