/* Sample Student 37 */
#include "turtle.h"
#include "simpio.h"
#include "genlib.h"
struct job { float len; int degree; } job;
void Line(void);
void Second(void) { Line(); TurnRight(60); Line(); }
void First(void) { Line(); TurnRight(60); Line(); TurnLeft(120); Second(); }
void Smaller(void (*then)(void)) { struct job saved = job; job.len /= 3; job.degree--; then(); job = saved; }
void Line(void) { job.degree <= 0 ? DrawTurtle(-job.len) : Smaller(First); }
#define SIDE Line(); TurnLeft(120)
int main(void) {
  printf("Enter the length of one side: "); job.len = GetReal();
  printf("Enter degree of snowflake (max = 5): ");
  if ((job.degree = GetInteger()) > 5) job.degree = 5;
  InitTurtle(); TurnLeft(17);
  SIDE; SIDE; SIDE;
  MoveTurtle(1000); /* get the turtle out of the picture */
  return 0;
}
