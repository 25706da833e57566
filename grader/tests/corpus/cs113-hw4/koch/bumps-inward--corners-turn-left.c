/* Sample Student 38 */
#include "turtle.h"
#include "simpio.h"
#include "genlib.h"
void Koch(double l, int d) {
  if (!d) { DrawTurtle(l); return; }
  l /= 3; d--;
  Koch(l, d); TurnLeft(60); Koch(l, d); TurnRight(120); Koch(l, d); TurnLeft(60); Koch(l, d);
}
void Sides(int left, double l, int d) { if (left) { Koch(l, d); TurnRight(240); Sides(left - 1, l, d); } }
int main(void) {
  double l; int d;
  InitTurtle();
  printf("length: "); l = GetReal(); printf("degree: "); d = GetInteger();
  if (d > 5) d = 5;
  if (d < 0) d = 0;
  MoveTurtle(l * 2.0 / 3.0); TurnRight(150);
  Sides(3, l, d);
  return 0;
}
