/* The last argument is the tolerance. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "verdict.h"

int main(int argc, char *argv[]) {
    double ax, ay, bx, by, x, y;
    char more;
    if (argc < 6 || fscanf(fopen(argv[1], "r"), "%lf %lf %lf %lf", &ax, &ay, &bx, &by) != 4) return 1;
    if (scanf("%lf %lf %c", &x, &y, &more) != 2) reject(argv[3], "Print just two numbers.");
    if (!(fabs(x) <= 1000 && fabs(y) <= 1000)) reject(argv[3], "That point is too far out.");
    if (fabs(hypot(x - ax, y - ay) - hypot(x - bx, y - by)) > atof(argv[argc - 1])) {
        reject(argv[3], "That point is nearer to one than to the other.");
    }
    return 42;
}
