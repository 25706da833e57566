/* Sample Student 16: written the way we did it in Logo */
#include "turtle.h"
#include "simpio.h"

#define TIMES(n) int count_ = (n); \
                 while (count_-- > 0)
#define FD DrawTurtle
#define RT TurnRight
#define LT TurnLeft

void side(double s, int lev)
{
  if (lev < 1) FD(s);
  else { side(s/3, lev-1); LT(60); side(s/3, lev-1); RT(120); side(s/3, lev-1); LT(60); side(s/3, lev-1); }
}

void snow(double s, int lev)
{
  TIMES(3) { side(s, lev); RT(120); }
}

int main(void)
{
  double s; int lev;
  InitTurtle();
  printf(":size "); s = GetReal();
  printf(":level "); lev = GetInteger();
  snow(s, lev <= 5 ? lev : 5);
  return 0;
}
