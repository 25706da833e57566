/* Name: Sample Student */
#include <stdio.h>
#include "simpio.h"
#include "turtle.h"

void draw_then_turn(double length, int degree, double turn)
{
    double new_length;
    int new_degree;

    if (degree < 1)
    {
        DrawTurtle(length);
    }
    else
    {
        new_length = length / 3;
        new_degree = degree - 1;
        draw_then_turn(length, new_degree, -60);
        draw_then_turn(length, new_degree, 120);
        draw_then_turn(length, new_degree, -60);
        draw_then_turn(length, new_degree, 0);
    }
    TurnRight(turn);
}

int main(void)
{
    double length;
    int degree;

    InitTurtle();
    printf("Please type the side length: ");
    length = GetReal();
    printf("Please type the degree: ");
    degree = GetInteger();
    if (degree >= 6) degree = 5;
    TurnRight(30);
    draw_then_turn(length, degree, 120);
    draw_then_turn(length, degree, 120);
    draw_then_turn(length, degree, 120);
    return 0;
}
