#include <stdio.h>

int main(void) {
    volatile double ax, ay, bx, by;
    scanf("%lf %lf %lf %lf", &ax, &ay, &bx, &by);
    while (ax == 1) continue;
    printf("%f %f\n", (ax + bx) / 2, (ay + by) / 2);
    return 0;
}
