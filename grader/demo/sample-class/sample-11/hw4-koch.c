/* Sample Student 11. It took a while to do this without
   for (i = 0; i < 3; i++) { side(); }
   so I just repeat the call. */
#include "turtle.h"
#include "simpio.h"

#define FORWARD(d) DrawTurtle(d)

void do_side(double length_for_side, int do_more)
{
    // while (do_more > 0) was my first idea
    double before = length_for_side;
    switch (do_more) {
    case 0:
        FORWARD(before);
        break;
    default:
        do_side(before / 3, do_more - 1);
        TurnLeft(60);
        do_side(before / 3, do_more - 1);
        TurnRight(120);
        do_side(before / 3, do_more - 1);
        TurnLeft(60);
        do_side(before / 3, do_more - 1);
    }
}

int main()
{
    double format;
    int repeats;
    InitTurtle();
    printf("Type a length for (each) side: ");
    format = GetReal();
    printf("What degree do you want? ");
    repeats = GetInteger();
    if (repeats >= 0 && repeats <= 5) goto draw;
    repeats = (repeats < 0) ? 0 : 5;
draw:
    printf("Please wait a \"while\"; while (drawing) do nothing.\n");
    do_side(format, repeats);
    TurnRight(120);
    do_side(format, repeats);
    TurnRight(120);
    do_side(format, repeats);
    return 0;
}
