/* Snowflake. Sample Student 11. */
#include <stdio.h>
#include "turtle.h"
#include "simpio.h"

int Limit(int v, int lo, int hi) { return v < lo ? lo : v > hi ? hi : v; }

void KochLine(int depth, double dist)
{
    if (depth != 0)
    {
        KochLine(depth - 1, dist / 3);   TurnLeft(60);
        KochLine(depth - 1, dist / 3);   TurnRight(120);
        KochLine(depth - 1, dist / 3);   TurnLeft(60);
        KochLine(depth - 1, dist / 3);
    }
    else
        MoveTurtle(dist);   /* go forward */
}

main()
{
    double dist;
    int depth;

    InitTurtle();
    printf("Side length: ");
    dist = GetReal();
    printf("Depth: ");
    depth = Limit(GetInteger(), 0, 5);
    MoveTurtle(2 * dist / 3);
    TurnRight(150);  KochLine(depth, dist);
    TurnRight(120);  KochLine(depth, dist);
    TurnRight(120);  KochLine(depth, dist);
    printf("Done.\n");
}
