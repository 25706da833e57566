/* Sample Student 35 */
#include "genlib.h"
#include "simpio.h"
#include "turtle.h"
double forward;
double shrink(x, n) double x; int n; { return n ? shrink(x / 3, n - 1) : x; }
do_rule(p, depth) char *p; int depth;
{
	switch (*p) {
	case 0: return 0;
	case '+': TurnLeft(60.0); break;
	case '-': TurnRight(60.0); break;
	default: if (depth) do_rule("F+F--F+F", depth - 1); else DrawTurtle(forward);
	}
	return do_rule(p + 1, depth);
}
main()
{
	int n;
	InitTurtle();
	printf("Enter the length of one side: "); forward = GetReal();
	printf("Enter degree: "); n = GetInteger();
	if (n >= 0 && n <= 5) goto ok;
	n = n < 0 ? 0 : 5;
ok:	forward = shrink(forward, n);
	do_rule("F--F--F", n);
}
