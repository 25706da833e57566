/* Sample Student 41 */
#include <math.h>
#include "turtle.h"
#include "simpio.h"
#include "genlib.h"
double tidy(double x) { return floor(x * 100) / 100; }
void line(double s, int n) {
    if (n <= 0) { DrawTurtle(s); return; }
    s = tidy(s * 0.333);
    line(s, n - 1); TurnLeft(60); line(s, n - 1); TurnRight(120); line(s, n - 1); TurnLeft(60); line(s, n - 1);
}
int main(void) {
    InitTurtle();
    printf("How long? "); double s = GetReal();
    printf("How deep? "); int n = GetInteger();
    if (n > 5) n = 5;
    MoveTurtle(s * 2 / 3); TurnRight(150);
    line(s, n); TurnRight(120); line(s, n); TurnRight(120); line(s, n);
}
