#include <stdio.h>
#include "simpio.h"
#include "turtle.h"

void DrawKochSnowflake(double length, int degree);

static int Within(int low, int n, int high)
{
  if (n < low) return low;
  if (n > high) return high;
  return n;
}

int main(void)
{
  double size;

  InitTurtle();
  puts("Type the length, then the degree.");
  size = GetReal();
  MoveTurtle(size / 2);
  DrawKochSnowflake(size, Within(0, GetInteger(), 5));
  return 0;
}

/* Follows a list of turns: one smaller line before each. */
void Follow(const char *turns, double length, int degree)
{
  if (*turns == '\0') return;
  if (degree > 0) Follow("LRL-", length / 3.0, degree - 1);
  else DrawTurtle(length);
  switch (*turns) {
    case 'L': TurnLeft(60); break;
    case 'R': TurnRight(120); break;
  }
  Follow(turns + 1, length, degree);
}

void DrawKochSnowflake(double length, int degree) { Follow("RRR", length, degree); }
