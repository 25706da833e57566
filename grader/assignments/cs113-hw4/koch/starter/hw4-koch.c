/* Draws Koch's snowflake with the turtle. Open turtle.svg in a browser to see it. */
#include "genlib.h"
#include "simpio.h"
#include "turtle.h"

#define MAX_DEGREE 5

/* The turtle starts at the top corner, facing down the right-hand side. */
void DrawKochSnowflake(double length, int degree) {
    /* FIXME: draw the three sides, with DrawTurtle, TurnLeft and TurnRight.
     * Write a recursive function for one side. No loops are allowed. */
}

int AskForDegree(void) {
    int degree;

    printf("Enter degree of snowflake (max = %d): ", MAX_DEGREE);
    degree = GetInteger();
    if (degree > MAX_DEGREE) {
        degree = MAX_DEGREE;
        printf("Your degree is too large. Using %d instead.\n", degree);
    } else if (degree < 0) {
        degree = 0;
        printf("Your degree is too small. Using %d instead.\n", degree);
    }
    return degree;
}

int main(void) {
    double length;
    int degree;

    printf("Enter the length of one side: ");
    length = GetReal();
    degree = AskForDegree();

    InitTurtle();
    MoveTurtle(length * 2 / 3);
    TurnRight(150);
    DrawKochSnowflake(length, degree);
    return 0;
}
