/* SAMPLE STUDENT 17 */
#include "simpio.h"
#include "turtle.h"

void KOCH(L, N) double L; int N;
{
    if (N == 0) { DrawTurtle(L); return; }
    L = L / 3.0;
    N = N - 1;
    KOCH(L, N); TurnLeft(60);
    KOCH(L, N); TurnRight(120);
    KOCH(L, N); TurnLeft(60);
    KOCH(L, N);
}

main()
{
    double L;
    int N, I = 0;
    InitTurtle();
    printf("LENGTH? "); L = GetReal();
    printf("DEGREE? "); N = GetInteger();
    if (N > 5) N = 5;
    if (N < 0) N = 0;
    MoveTurtle(L * 2 / 3);
    TurnRight(150);
L10:
    KOCH(L, N);
    TurnRight(120);
    I = I + 1;
    if (I < 3) goto L10;
    return 0;
}
