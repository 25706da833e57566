/* turtle.h: turtle graphics. The drawing is written to turtle.svg when the program ends.
 * Angles are in degrees, and directions are counted anticlockwise from east. */
#ifndef TURTLE_H
#define TURTLE_H

/* Clears the drawing, and puts the turtle at the centre of the window, facing up. */
void InitTurtle(void);

/* These two move the turtle without drawing. */
void PlaceTurtle(double x, double y);
void MoveTurtle(double length);

/* Moves forward, leaving a line. */
void DrawTurtle(double length);

void TurnLeft(double angle);
void TurnRight(double angle);

/* Each draws part of a circle whose centre is `radius` to that side of the turtle. */
void ArcLeft(double radius, double angle);
void ArcRight(double radius, double angle);

/* The picture always fits the drawing, so nothing outside this window is lost. */
double GetWindowWidth(void);
double GetWindowHeight(void);

double GetCurrentX(void);
double GetCurrentY(void);

/* From 0 up to, but not including, 360. */
double GetCurrentDirection(void);

#endif
