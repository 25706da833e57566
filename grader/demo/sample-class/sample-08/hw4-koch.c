#include "genlib.h"
#include "simpio.h"
#include "turtle.h"
/* Sample Student 8: the lines looked faint, so I go over each one again */

void Thick(double d) {
  DrawTurtle(d);
  TurnLeft(180);
  DrawTurtle(d);
  TurnLeft(180);
  MoveTurtle(d);
}

void Frost(double d, int level, double turnFirst) {
  TurnLeft(turnFirst);
  if (level < 1) { Thick(d); return; }
  d /= 3;
  Frost(d, level, 0);
  Frost(d, level, 60);
  Frost(d, level, -120);
  Frost(d, level, 60);
}

int main(void) {
  double d; int level;
  InitTurtle();
  printf("Length: "); d = GetReal();
  printf("Level: "); level = GetInteger();
  if (level > 5) { printf("Too deep, 5 it is.\n"); level = 5; }
  Frost(d, level, 17);
  Frost(d, level, -120);
  Frost(d, level, -120);
  return 0;
}
