#include "genlib.h"
#include "simpio.h"
#include "turtle.h"
/* Sample Student. The simplest case is _/\_ and the rest are made from it. */

void bump(double w)
{
  DrawTurtle(w/3); TurnLeft(60);
  DrawTurtle(w/3); TurnRight(120);
  DrawTurtle(w/3); TurnLeft(60);
  DrawTurtle(w/3);
}

void side(double w, int level)
{
  if (level == 0) { bump(w); return; }
  side(w/3, level-1); TurnLeft(60);
  side(w/3, level-1); TurnRight(120);
  side(w/3, level-1); TurnLeft(60);
  side(w/3, level-1);
}

int limit(int v, int lo, int hi) { return v < lo ? lo : (v > hi ? hi : v); }

int main()
{
  double w;
  int level;
  InitTurtle();
  printf("How long is a side? ");
  w = GetReal();
  printf("What degree? ");
  level = limit(GetInteger(), 0, 5);
  MoveTurtle(2*w/3);
  TurnRight(150);
  side(w, level); TurnRight(120);
  side(w, level); TurnRight(120);
  side(w, level);
  return 0;
}
