// hw4-koch.c, Sample Student
// I work out the corner points with trig and aim the turtle at each one.
#include <math.h>
#include <stdio.h>
#include "simpio.h"
#include "turtle.h"
#define PI 3.14159265

typedef struct { double x, y; } pt;

void join(pt a, pt b) {
  PlaceTurtle(a.x, a.y);
  TurnLeft(atan2(b.y - a.y, b.x - a.x) * 180 / PI - GetCurrentDirection());
  DrawTurtle(hypot(b.x - a.x, b.y - a.y));
}

void curve(pt a, pt b, int n) {
  if (!n) { join(a, b); return; }
  double dx = (b.x - a.x) / 3, dy = (b.y - a.y) / 3;
  pt p = {a.x + dx, a.y + dy}, q = {b.x - dx, b.y - dy};
  pt tip = {p.x + dx / 2 + dy * 0.866025, p.y + dy / 2 - dx * 0.866025};
  curve(p, tip, n - 1);   // the bump first
  curve(tip, q, n - 1);
  curve(a, p, n - 1);
  curve(q, b, n - 1);
}

int main() {
  InitTurtle();
  printf("Enter the length of one side: ");
  double s = GetReal();
  printf("Enter degree of snowflake (max = 5): ");
  int n = GetInteger();
  if (n > 5) { puts("Too big, using 5."); n = 5; }
  else if (n < 0) { puts("Too small, using 0."); n = 0; }
  double cx = GetWindowWidth() / 2, cy = GetWindowHeight() / 2, h = s * sqrt(3) / 2;
  pt A = {cx - s / 2, cy - h / 3}, B = {cx + s / 2, cy - h / 3}, C = {cx, cy + 2 * h / 3};
  curve(A, B, n);
  curve(B, C, n);
  curve(C, A, n);
  return 0;
}
