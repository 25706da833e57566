/* Sample Student -- snowflake.
 * No for, no while, no do: Edge and Pieces call each other instead. */
#include "genlib.h"
#include "simpio.h"
#include "turtle.h"

static const double turnBefore[4] = { 0, 60, -120, 60 };
static void Edge(double size, int depth);

static void Pieces(int which, double size, int depth)
{
    if (which == 4) return;
    TurnLeft(turnBefore[which]);
    Edge(size, depth);
    Pieces(which + 1, size, depth);
}

static void Edge(double size, int depth)
{
    if (depth > 0) Pieces(0, size / 3, depth - 1);
    else DrawTurtle(size);
}

main()
{
    double size;
    int depth;

    InitTurtle();
    printf("Side length for the flake? ");
    size = GetReal();
    printf("How deep do you want to go (0-5)? ");
    depth = GetInteger();
    depth = depth < 0 ? 0 : depth > 5 ? 5 : depth;
    printf("Wait a while (drawing)...\n");
    Edge(size, depth); TurnRight(120);
    Edge(size, depth); TurnRight(120);
    Edge(size, depth);
}
