#include <math.h>
#include "simpio.h"
#include "turtle.h"
void forward_bump(float len, int deg, int dir);
void do_line(float len, int deg, int dir) {
    if (deg) forward_bump(len / 3, deg - 1, dir);
    else { TurnLeft(dir + 180 - GetCurrentDirection()); DrawTurtle(-len); }
}
void forward_bump(float len, int deg, int dir) {
    do_line(len, deg, dir); do_line(len, deg, dir - 60); do_line(len, deg, dir + 60); do_line(len, deg, dir);
}
main() {
    float len; int deg;
    printf("How long? "); len = GetReal();
    printf("How deep (do not go over 5)? "); deg = fmax(0, fmin(5, GetInteger()));
    InitTurtle(); PlaceTurtle(GetWindowWidth() / 4, GetWindowHeight() / 4);
    do_line(len, deg, 0); do_line(len, deg, 120); do_line(len, deg, 240);
}
