/* Sample Student 9 -- works out the end points, then sends the turtle there */
#include <math.h>
#include <stdio.h>
#include "turtle.h"

typedef struct { double x, y; } Pt;

void join(Pt a, Pt b)
{
    PlaceTurtle(a.x, a.y);
    TurnLeft(atan2(b.y - a.y, b.x - a.x) * 180 / M_PI - GetCurrentDirection());
    DrawTurtle(hypot(b.x - a.x, b.y - a.y));
}

void koch(Pt a, Pt e, int n)
{
    if (n == 0) { join(e, a); return; }
    double dx = (e.x - a.x) / 3, dy = (e.y - a.y) / 3, h = sqrt(3) / 2;
    Pt b = {a.x + dx, a.y + dy}, d = {e.x - dx, e.y - dy};
    Pt c = {b.x + dx / 2 - dy * h, b.y + dy / 2 + dx * h};
    koch(a, b, n - 1);
    koch(d, e, n - 1);
    koch(c, d, n - 1);
    koch(b, c, n - 1);
}

int main(void)
{
    double s;
    int n;
    printf("side and degree: ");
    if (scanf("%lf %d", &s, &n) != 2) return 1;
    n = fmax(0, fmin(5, n));
    InitTurtle();
    Pt left = {0, 0}, top = {s / 2, s * 0.8660254}, right = {s, 0};
    koch(right, left, n);
    koch(top, right, n);
    koch(left, top, n);
}
