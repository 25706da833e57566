/* program shell for hw4, fall 1997 */

/* edit this file, adding CODE and COMMENTS as necessary. */

#include <stdlib.h>
#include "turtle.h"	/* a version of turtle.h has been placed where 
			 * it can be read */
#include "simpio.h"
#include "genlib.h"

const int MAX_DEGREE = 5;

void GetParameters(double *lengthPtr, int *degreePtr);
void DrawKochSnowflake(double length, int degree);

int main(void)
{
  double length = 1;
  int degree = 1;

  InitTurtle();

  GetParameters(&length, & degree);

  /* 
   * position and orient turtle to keep it roughly centered
   * move up 2/3 of length, then turn right 150 degrees so turtle is
   * ready to move down the right side of the "triangle" which forms basis
   * for the snowflake. 
   *
   *                  /\  <- start here and go down right side first
   *                 /  \
   *                /    \
   *               /______\
   */

  MoveTurtle(length * 2.0 / 3.0);  
  TurnRight(150);

  DrawKochSnowflake(length,degree);

  return(0);

}

void GetParameters(double *lengthPtr, int *degreePtr)
{
  printf("Enter the length of one side: ");
  *lengthPtr = GetReal();
  printf("Enter degree of snowflake (max = %i): ",MAX_DEGREE);
  *degreePtr = GetInteger();
  
 
  if (*degreePtr > MAX_DEGREE) {
    *degreePtr = MAX_DEGREE;
    printf("Your degree is too large. Using %d instead.",*degreePtr);
  }
  if (*degreePtr < 0) {
    *degreePtr = 0;
    printf("Your degree is too small. Using %d instead.",*degreePtr);
  }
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
