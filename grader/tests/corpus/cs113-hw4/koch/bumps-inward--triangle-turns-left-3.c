/* Sample Student, CS113 */
#include "simpio.h"
#include "turtle.h"

void KochLine(double len, int deg)
{
   double third = len / 3.0;
   if (deg == 0) {
      DrawTurtle(len);
   } else {
      KochLine(third, deg-1);
      TurnLeft(60);
      KochLine(third, deg-1);
      TurnRight(120);
      KochLine(third, deg-1);
      TurnLeft(60);
      KochLine(third, deg-1);
   }
}

void Triangle(double len, int deg, int sidesDone)
{
   if (sidesDone == 3) return;
   KochLine(len, deg);
   TurnLeft(120);
   Triangle(len, deg, sidesDone+1);
}

int main(void)
{
   double len; int deg;
   InitTurtle();
   printf("Enter the length of one side: "); len = GetReal();
   printf("Enter degree of snowflake (max = 5): "); deg = GetInteger();
   if (deg > 5) deg = 5;
   if (deg < 0) deg = 0;
   /* start at the bottom left corner */
   TurnLeft(120); MoveTurtle(len * 0.58); TurnLeft(150);
   Triangle(len, deg, 0);
   return 0;
}
