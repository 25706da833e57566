#include <stdio.h>

int main(void) {
    double ax, ay, bx, by;
    scanf("%lf %lf %lf %lf", &ax, &ay, &bx, &by);
    printf("%.2f %.2f\n", (ax + bx) / 2, (ay + by) / 2);
    return 0;
}
