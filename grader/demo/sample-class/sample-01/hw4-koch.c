/*
 * File: hw4-koch.c
 * Author: Sample Student 1
 * A line is either flat or a bump, and a bump is four lines.
 */
#include <stdlib.h>
#include "turtle.h"
#include "simpio.h"
#include "genlib.h"

const int MAX_DEGREE = 5;

void Line(double length, int degree);
void Bump(double piece, int degree);
void LineThenTurn(double length, int degree, double angle);

int main(void)
{
  double length;
  int degree;

  InitTurtle();
  printf("Enter the length of one side: ");
  length = GetReal();
  printf("Enter degree of snowflake (max = %i): ", MAX_DEGREE);
  degree = GetInteger();
  if (degree > MAX_DEGREE) degree = MAX_DEGREE;
  if (degree < 0) degree = 0;
  MoveTurtle(length * 2.0 / 3.0);
  TurnRight(150);
  LineThenTurn(length, degree, 120);
  LineThenTurn(length, degree, 120);
  LineThenTurn(length, degree, 120);
  return (0);
}

void LineThenTurn(double length, int degree, double angle)
{
  Line(length, degree);
  TurnRight(angle);
}

void Line(double length, int degree)
{
  if (degree == 0) DrawTurtle(length);
  else Bump(length / 3, degree - 1);
}

void Bump(double piece, int degree)
{
  LineThenTurn(piece, degree, 300);
  LineThenTurn(piece, degree, 120);
  LineThenTurn(piece, degree, 300);
  LineThenTurn(piece, degree, 0);
}
