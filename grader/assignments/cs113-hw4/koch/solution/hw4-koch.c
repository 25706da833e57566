/* Draws Koch's snowflake: a triangle whose three sides are Koch lines. */
#include "genlib.h"
#include "simpio.h"
#include "turtle.h"

#define MAX_DEGREE 5

/* A line of degree 0 is straight. Any other is four of the degree below, with a bump to the left. */
static void DrawKochLine(double length, int degree) {
    double third = length / 3;

    if (degree == 0) {
        DrawTurtle(length);
        return;
    }
    DrawKochLine(third, degree - 1);
    TurnLeft(60);
    DrawKochLine(third, degree - 1);
    TurnRight(120);
    DrawKochLine(third, degree - 1);
    TurnLeft(60);
    DrawKochLine(third, degree - 1);
}

/* The turtle goes clockwise, so its left is the outside. */
static void DrawSides(int sides, double length, int degree) {
    if (sides == 0) return;
    DrawKochLine(length, degree);
    TurnRight(360 / 3);
    DrawSides(sides - 1, length, degree);
}

static int AskForDegree(void) {
    int asked;

    printf("Enter degree of snowflake (max = %d): ", MAX_DEGREE);
    asked = GetInteger();
    if (asked > MAX_DEGREE) {
        printf("Your degree is too large. Using %d instead.", MAX_DEGREE);
        return MAX_DEGREE;
    }
    if (asked < 0) {
        printf("Your degree is too small. Using 0 instead.");
        return 0;
    }
    return asked;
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
    DrawSides(3, length, degree);
    return 0;
}
