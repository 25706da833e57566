/* Sample Student 33. No for, while or do anywhere! */
#include "turtle.h"
#include "simpio.h"
#include "genlib.h"
typedef void (*drawFn)(double, int);
static void Straight(double len, int unused) { DrawTurtle(len); }
static void Bumpy(double, int);
static drawFn how[2] = { Straight, Bumpy };
static void Piece(double len, int d, double turn) { how[d > 0](len, d); TurnLeft(turn); }
static void Bumpy(double len, int d) { Piece(len / 3, d - 1, 60); Piece(len / 3, d - 1, 240); Piece(len / 3, d - 1, 60); Piece(len / 3, d - 1, 0); }
int main(void) {
  double len; int d;
  InitTurtle();
  printf("Length for each side? "); len = GetReal();
  printf("What degree do you want (0-5)? "); d = GetInteger();
  if (d > 5) d = 5;
  printf("This may take a while (really)\n");
  Piece(len, d, -120); Piece(len, d, -120); Piece(len, d, -120);
  return 0;
}
