/* Sample Student 36
 * Pledged. I got help with this assignment from the instructor. */
#include <stdio.h>
#include <stdlib.h>
#define MAX 400

char grid[MAX][MAX];
int size;

int neighbors(int row, int col)
{
    int total = 0;
    if (row > 0 && col > 0 && grid[row-1][col-1] == '1') total++;
    if (row > 0 && grid[row-1][col] == '1') total++;
    if (row > 0 && grid[row-1][col+1] == '1') total++;
    if (col > 0 && grid[row][col-1] == '1') total++;
    if (grid[row][col+1] == '1') total++;
    if (col > 0 && grid[row+1][col-1] == '1') total++;
    if (grid[row+1][col] == '1') total++;
    if (grid[row+1][col+1] == '1') total++;
    return total;
}

int main(int argc, char *argv[])
{
    FILE *input = fopen(argv[1], "r");
    int steps = atoi(argv[2]);
    if (input == NULL) { printf("File not found\n"); return 1; }
    fscanf(input, "%d", &size);
    for (int step = 0; step <= steps; step++)
    {
        if (step == 0) printf("Initial board:\n");
        else printf("Board after step %d:\n", step);
        for (int row = 0; row < size; row++)
        {
            for (int col = 0; col < size; col++)
            {
                if (step == 0) fscanf(input, " %c", &grid[row][col]);
                else if (neighbors(row, col) == 3) grid[row][col] = '1';
                else if (neighbors(row, col) != 2) grid[row][col] = '.';
                printf("%c ", grid[row][col] == '1' ? '1' : '.');
            }
            printf("\n");
        }
        printf("\n");
    }
    return 0;
}
