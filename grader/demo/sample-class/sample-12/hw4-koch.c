#include <stdio.h>
#include "turtle.h"

/* Sample Student 12
   the basic shape is _/\_ */
void shape(double t)
{
  DrawTurtle(t); TurnLeft(60); DrawTurtle(t); TurnRight(120);
  DrawTurtle(t); TurnLeft(60); DrawTurtle(t);
}

void rec(double w, int k)
{
  w = w / 3;
  if (k == 0) { shape(w); return; }
  rec(w, k-1); TurnLeft(60); rec(w, k-1); TurnRight(120);
  rec(w, k-1); TurnLeft(60); rec(w, k-1);
}

int main(void)
{
  double w; int k;
  printf("width: "); scanf("%lf", &w);
  printf("degree: "); scanf("%d", &k);
  if (k < 0) k = 0;
  if (k >= 6) k = 5;
  InitTurtle();
  TurnRight(90);
  rec(w, k); TurnRight(120); rec(w, k); TurnRight(120); rec(w, k);
  return 0;
}
