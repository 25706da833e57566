#include <stdio.h>

int main(void) {
    double ax, ay, bx, by;
    scanf("%lf %lf %lf %lf", &ax, &ay, &bx, &by);
    printf("%d %d\n", (int)(ax + bx) / 2, (int)(ay + by) / 2);
    return 0;
}
