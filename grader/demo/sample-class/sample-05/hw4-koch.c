/* Sample Student 5 */
#include "genlib.h"
#include "turtle.h"
#include "simpio.h"

static bool Simplest(int order) { return (order <= 1); }

static void Segment(double len, int order, double thenRight)
{
    if (Simplest(order)) {
        DrawTurtle(len);
    } else {
        Segment(len / 3, order - 1, -60);
        Segment(len / 3, order - 1, 120);
        Segment(len / 3, order - 1, -60);
        Segment(len / 3, order - 1, 0);
    }
    TurnRight(thenRight);
}

int main(void)
{
    double len;
    int order;

    InitTurtle();
    printf("Edge length? ");
    len = GetReal();
    printf("Fractal order? ");
    if ((order = GetInteger()) > 5) order = 5;
    if (order < 0) order = 0;
    TurnRight(150);
    Segment(len, order, 120);
    Segment(len, order, 120);
    Segment(len, order, 120);
    return 0;
}
