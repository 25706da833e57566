/* koch - Sample Student */
#include <stdio.h>
#include "turtle.h"
#define TOP 5
#define LEG(x) (zig(l, x), TurnLeft(120.))

void zig(l, d)
double l;
int d;
{
	if (d-- <= 0)
		DrawTurtle(l);
	else {
		l *= .33333333;
		zig(l, d); TurnLeft(300.);
		zig(l, d); TurnLeft(120.);
		zig(l, d); TurnLeft(300.);
		zig(l, d);
	}
}

main()
{
	float l;
	int d;

	InitTurtle();
	fputs("side> ", stdout);
	scanf("%f", &l);
	fputs("degree> ", stdout);
	scanf("%d", &d);
	if (d > TOP) d = TOP;
	TurnRight(90.);
	MoveTurtle(-l / 2);
	LEG(d); LEG(d); LEG(d);
	return 0;
}
