/* CS113 hw4 #1, Sample Student 6 */
#include <stdlib.h>
#include <math.h>
#include "simpio.h"
#include "turtle.h"

float step;   /* size of the smallest piece */

/* draws in little bits so that you can watch it */
void Crawl(float dist, int halvings)
{
   if (halvings == 0)
      DrawTurtle(dist);
   else
   {
      Crawl(dist / 2, halvings - 1);
      Crawl(dist / 2, halvings - 1);
   }
}

void Walk(int deg)
{
   if (deg-- == 0)
      Crawl(step, 1);
   else
   {
      Walk(deg);  TurnLeft(60);  Walk(deg);  TurnRight(60);
      TurnRight(60);  Walk(deg);  TurnLeft(60);  Walk(deg);
   }
}

int AskDegree(void)
{
   int deg;
   printf("Degree ==> ");
   deg = GetInteger();
   if (deg > 5) return 5;
   return deg < 0 ? 0 : deg;
}

main()
{
   int deg;
   InitTurtle();
   printf("Side ==> ");
   step = GetReal();
   deg = AskDegree();
   step /= pow(3, deg);
   TurnRight(30);   Walk(deg);
   TurnRight(120);  Walk(deg);
   TurnRight(120);  Walk(deg);
   exit(0);
}
