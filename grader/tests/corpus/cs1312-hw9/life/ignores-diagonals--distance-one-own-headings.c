// Sample Student
// pledged
// I worked with Sample Partner on this one.
#include <stdio.h>
#include <stdlib.h>

static int A[400][400], B[400][400];

int main(int argc, char **argv)
{
    int dim, howMany = atoi(argv[2]);
    char ch;
    FILE *file = fopen(argv[1], "r");
    fscanf(file, "%d", &dim);
    for (int x = 1; x <= dim; x++)
        for (int y = 1; y <= dim; y++)
            if (fscanf(file, " %c", &ch) == 1 && ch == '1') A[x][y] = 1;

    for (int gen = 0; gen <= howMany; gen++)
    {
        printf("Step %d\n", gen);
        for (int x = 1; x <= dim; x++)
        {
            for (int y = 1; y <= dim; y++)
            {
                int nb = 0;
                putchar(A[x][y] ? '1' : '.');
                for (int dx = -1; dx <= 1; dx++)
                    for (int dy = -1; dy <= 1; dy++)
                        if (abs(dx) + abs(dy) == 1)   // one square away
                            nb += A[x + dx][y + dy];
                B[x][y] = (nb == 3) || (nb == 2 && A[x][y] == 1);
            }
            putchar('\n');
        }
        for (int x = 1; x <= dim; x++)
            for (int y = 1; y <= dim; y++) A[x][y] = B[x][y];
    }
    return 0;
}
