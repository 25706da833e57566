/*
 * File: hw4-koch.c     Author: Sample Student
 * Builds a recipe (F = forward, + = left, - = right), then follows it.
 */
#include <math.h>
#include "genlib.h"
#include "strlib.h"
#include "simpio.h"
#include "turtle.h"

string Recipe(int order)
{
    string part;

    if (order == 0) return ("F");
    part = Recipe(order - 1);
    part = Concat(part, Concat("+", part));
    return (Concat(part, Concat("--", part)));
}

void Follow(string todo, double stride)
{
    switch (*todo) {
      case '\0': return;
      case 'F': DrawTurtle(stride); break;
      case '+': TurnLeft(60); break;
      case '-': TurnRight(60); break;
    }
    Follow(todo + 1, stride);
}

void Sides(int left, string todo, double stride)
{
    if (left > 0) {
        Follow(todo, stride);
        TurnRight(120);
        Sides(left - 1, todo, stride);
    }
}

int main(void)
{
    double side;
    int order;

    InitTurtle();
    printf("Length: ");
    side = GetReal();
    printf("Degree: ");
    order = GetInteger();
    if (order < 0) order = 0;
    if (order > 5) order = 5;
    MoveTurtle(side / sqrt(3.0));
    TurnRight(150);
    Sides(3, Recipe(order), side / pow(3, order));
    return (0);
}
