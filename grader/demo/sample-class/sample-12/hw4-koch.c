/* program 1 of hw4, Sample Student 12 */
#include "genlib.h"
#include "simpio.h"
#include "turtle.h"
#define MAXDEG 5

void DrawKochSnowflake(double length, int degree)
{
  double part = length / 3.0;
  int lower = degree - 1;

  if (lower < 0) { DrawTurtle(length); return; }
  DrawKochSnowflake(part, lower);
  TurnLeft(60);
  DrawKochSnowflake(part, lower);
  TurnRight(120);
  DrawKochSnowflake(part, lower);
  TurnLeft(60);
  DrawKochSnowflake(part, lower);
}

void Ask(double *lp, int *dp)
{
  printf("Enter the length of one side: ");
  *lp = GetReal();
  printf("Enter degree of snowflake (max = %i): ", MAXDEG);
  *dp = GetInteger();
  if (*dp > MAXDEG) *dp = MAXDEG;
  if (*dp < 0) *dp = 0;
}

int main(void)
{
  double length;
  int degree;
  InitTurtle();
  Ask(&length, &degree);
  MoveTurtle(length * 2.0 / 3.0);
  TurnRight(150);
  DrawKochSnowflake(length, degree);
  return (0);
}
