#include "simpio.h"
#include "turtle.h"
void Edge(double s, int n) {
  if (n < 1) DrawTurtle(s);
  else { s /= 3; n--; Edge(s, n); TurnLeft(60); Edge(s, n); TurnRight(120); Edge(s, n); TurnLeft(60); Edge(s, n); }
}
void Sides(int k, double s, int n) { if (k) { Edge(s, n); TurnLeft(120); Sides(k - 1, s, n); } }
int main(void) {
  double s; int n;
  InitTurtle();
  printf("Side: "); s = GetReal(); printf("Order: "); n = GetInteger();
  TurnRight(90);
  Sides(3, s, n > 5 ? 5 : n);
  return 0;
}
