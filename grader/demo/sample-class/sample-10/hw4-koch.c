#include "simpio.h"
#include "turtle.h"
// Sample Student 10

double side;

void spike(int n) {
	if (n <= 0) DrawTurtle(side);
	else {
		spike(n-1);
		TurnLeft(60); spike(n-1);
		TurnLeft(240); spike(n-1);
		TurnLeft(60); spike(n-1);
	}
}

void flake(int n, int done) {
	spike(n);
	TurnLeft(240);
	if (done < 2) flake(n, done+1);
}

int main() {
	InitTurtle();
	printf("size please\n");
	side = GetReal();
	printf("degree please\n");
	int n = GetInteger();
	flake(n > 5 ? 5 : n, 0);
}
