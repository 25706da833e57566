/* Sample Student 40 */
#include "turtle.h"
#include "simpio.h"
#include "genlib.h"
void KochLine(double length, int degree, double turn) {
  double third = length / 3.0;
  TurnLeft(turn);
  if (degree > 0) {
    KochLine(length, degree - 1, 0); KochLine(length, degree - 1, 60);
    KochLine(length, degree - 1, -120); KochLine(length, degree - 1, 60);
  } else DrawTurtle(length);
}
int main(void) {
  double length; int degree;
  InitTurtle();
  printf("Enter the length of one side: "); length = GetReal();
  printf("Enter degree of snowflake: "); degree = GetInteger();
  if (degree > 5) degree = 5;
  MoveTurtle(length * 2 / 3);
  KochLine(length, degree, -150); KochLine(length, degree, -120); KochLine(length, degree, -120);
  return 0;
}
