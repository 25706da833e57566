// Sample Student 4, hw4 part 1
#include "simpio.h"
#include "turtle.h"

void kochSide(double length, int degree) {
  if (degree == 0) {
    DrawTurtle(length);
    return;
  }
  double next = length / 3;
  kochSide(next, degree - 1);
  TurnLeft(60);
  kochSide(next, degree - 1);
  TurnRight(120);
  kochSide(next, degree - 1);
  TurnLeft(60);
  kochSide(next, degree - 1);
}

int main(void) {
  InitTurtle();
  printf("Length: ");
  double length = GetReal();
  printf("Degree: ");
  int degree = GetInteger();
  degree = degree < 0 ? 0 : degree;
  degree = degree > 5 ? 5 : degree;
  for (int side = 1; side <= 3; side++) {
    kochSide(length, degree);
    TurnRight(120);
  }
  return 0;
}
