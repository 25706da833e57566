#include <stdio.h>

int main(void) {
    double ax, ay, bx, by;
    scanf("%lf %lf %lf %lf", &ax, &ay, &bx, &by);
    printf("%f %f\n", (ax + bx) / 2 + (by - ay), (ay + by) / 2 - (bx - ax));
    return 0;
}
