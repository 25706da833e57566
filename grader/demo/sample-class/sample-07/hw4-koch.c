/* hw4-koch.c   Sample Student 7 */
#include "genlib.h"
#include "simpio.h"
#include "turtle.h"

void edge(len, n)
double len;
int n;
{
	if (!n) {
		DrawTurtle(len);
		return;
	}
	edge(len/3, n-1); TurnLeft(60.0);
	edge(len/3, n-1); TurnRight(120.0);
	edge(len/3, n-1); TurnLeft(60.0);
	edge(len/3, n-1);
}

main()
{
	double len;
	int n;

	InitTurtle();
	printf("side? ");
	len = GetReal();
	printf("degree? ");
	n = GetInteger();
	n = n > 5 ? 5 : n < 0 ? 0 : n;
	MoveTurtle(len*2/3);
	TurnRight(150.0);
	edge(len, n); TurnRight(120.0);
	edge(len, n); TurnRight(120.0);
	edge(len, n);
}
