/* Sample Student / assignment 4 part 1 */
#include "simpio.h"
#include "turtle.h"

void Fractal(double d, int k) {
    if (k) {
        Fractal(d / 3, k - 1); TurnRight(-60);
        Fractal(d / 3, k - 1); TurnRight(120);
        Fractal(d / 3, k - 1); TurnRight(-60);
        Fractal(d / 3, k - 1);
    } else DrawTurtle(d);
}

void Flake(int side, int k) {
    Fractal(side, k); TurnRight(120);
    Fractal(side, k); TurnRight(120);
    Fractal(side, k); TurnRight(120);
}

int main(void) {
    double side;
    int k;
    InitTurtle();
    printf("Enter the length of one side: ");
    side = GetReal();
    printf("Enter degree of snowflake (max = 5): ");
    k = GetInteger();
    if (k > 5) { k = 5; printf("Your degree is too large. Using 5 instead."); }
    if (k < 0) { k = 0; printf("Your degree is too small. Using 0 instead."); }
    MoveTurtle(side / 1.5);
    TurnRight(150);
    Flake(side, k);
    return 0;
}
