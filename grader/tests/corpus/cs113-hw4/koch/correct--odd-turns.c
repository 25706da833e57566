#include "genlib.h"
#include "simpio.h"
#include "turtle.h"

const int Deepest = 5;

void DrawKochSnowflake(double length, int degree);

int main(void)
{
  double edge;
  int levels;

  printf("Side? ");
  edge = GetReal();
  printf("Degree, up to %d? ", Deepest);
  levels = GetInteger();
  InitTurtle();
  TurnLeft(210);
  DrawKochSnowflake(edge, levels < 0 ? 0 : levels > Deepest ? Deepest : levels);
  return 0;
}

/* Do this for each side, while the degree is above zero. */
static void Side(double len, int deg)
{
  if (deg == 0) { DrawTurtle(len); return; }
  Side(len / 3, deg - 1); TurnLeft(60);
  Side(len / 3, deg - 1); TurnLeft(240);
  Side(len / 3, deg - 1); TurnRight(-60);
  Side(len / 3, deg - 1);
}

void DrawKochSnowflake(double length, int degree)
{
  Side(length, degree); TurnRight(120);
  Side(length, degree); TurnRight(120);
  Side(length, degree);
}
