/* Sample Student 84
   Pledged
   I got help with this assignment from ACM tutoring. */
#include <stdio.h>
#include <stdlib.h>

int dim;
char A[500][500], B[500][500];

void stats(int step, int show)
{
    int x, y, sum = 0;
    for (x = 1; x <= dim; x++) for (y = 1; y <= dim; y++) sum += A[x][y] = B[x][y];
    printf(step ? "%d live cells after step %d" : "%d live cells at start", sum, step);
    printf(" (fraction %f)\n", (float) sum / (dim * dim));
    if (show)
    {
        printf(step ? "Board after step %d:\n" : "Initial board:\n", step);
        for (x = 1; x <= dim; x++)
        {
            for (y = 1; y <= dim; y++) printf(A[x][y] ? "1 " : ". ");
            printf("\n");
        }
        printf("\n");
    }
}

int main(int argc, char *argv[])
{
    int x, y, i, j, nb, step;
    dim = atoi(argv[1]);
    srand(atol(argv[2]));
    for (x = 1; x <= dim; x++) for (y = 1; y <= dim; y++) B[x][y] = 1.0 * rand() / RAND_MAX < atof(argv[3]);
    stats(0, argc > 5);
    for (step = 1; step <= atoi(argv[4]); step++)
    {
        for (x = 1; x <= dim; x++)
            for (y = 1; y <= dim; y++)
            {
                nb = 0;
                for (i = x - 1; i <= x + 1; i++)
                    for (j = y - 1; j <= y + 1; j++)
                        if (!(i == 0 && j == 0)) nb += A[i][j];
                B[x][y] = (A[x][y] && nb == 2) || nb == 3;
            }
        stats(step, argc > 5);
    }
    return 0;
}
