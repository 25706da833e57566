// Sample Student 34: I did it with vectors like in calc
#include <math.h>
#include <complex.h>
#include <stdio.h>
#include "turtle.h"
void stroke(double complex a, double complex b) {
    PlaceTurtle(creal(a), cimag(a));
    TurnLeft(carg(b - a) * 180 / M_PI - GetCurrentDirection());
    DrawTurtle(cabs(b - a));
}
void edge(double complex a, double complex b, int n) {
    double complex d = (b - a) / 3, tip = a + d + d * cexp(-I * M_PI / 3);
    if (n < 1) return stroke(b, a);
    edge(b - d, b, n - 1); edge(a, a + d, n - 1); edge(tip, b - d, n - 1); edge(a + d, tip, n - 1);
}
int main() {
    double s; int n;
    printf("side, then degree: ");
    scanf("%lf %d", &s, &n);
    n = fmin(n, 5);
    InitTurtle();
    double complex top = s * cexp(I * M_PI / 3);
    edge(0, s, n); edge(s, top, n); edge(top, 0, n);
}
