// Koch snowflake, Sample Student 2
// I start at the bottom left of the window and head east.
#include <stdio.h>
#include "simpio.h"
#include "turtle.h"

static void curve(int order, double size) {
    if (order > 0) {
        const double third = size / 3.0;
        curve(order - 1, third);
        TurnLeft(-60);
        curve(order - 1, third);
        TurnLeft(120);
        curve(order - 1, third);
        TurnLeft(-60);
        curve(order - 1, third);
    } else {
        DrawTurtle(size);
    }
}

static void sides(int left, int order, double size) {
    if (left == 0) return;
    curve(order, size);
    TurnLeft(120);
    sides(left - 1, order, size);
}

int main(void) {
    puts("*** SNOWFLAKE 2000 ***");
    printf("How long is a side? ");
    double size = GetReal();
    printf("Which order (0-5)? ");
    int order = GetInteger();
    if (order < 0) order = 0;
    if (order > 5) order = 5;
    InitTurtle();
    PlaceTurtle(GetWindowWidth() / 10, GetWindowHeight() / 4);
    TurnRight(GetCurrentDirection());
    sides(3, order, size);
    puts("Let it snow!");
    return 0;
}
