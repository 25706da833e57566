/* Pledged. This assignment is entirely my own work. */
#include <stdio.h>
#include <stdlib.h>
int grid[300][300], count[300][300];
int main(int argc, char **argv) {
    int n, i, j, s; char c; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d", &n);
    for (i = 0; i < n; i++) for (j = 0; j < n; j++) { fscanf(f, " %c", &c); grid[i][j] = c == '1'; }
    for (s = 0; s <= atoi(argv[2]); s++) {
        printf("Time %d\n", s);
        for (i = 0; i < n; i++) { for (j = 0; j < n; j++) printf(grid[i][j] ? " 1" : " ."); printf("\n"); }
        for (i = 1; i < n - 1; i++) for (j = 1; j < n - 1; j++)
            count[i][j] = grid[i-1][j-1] + grid[i-1][j] + grid[i-1][j+1] + grid[i][j-1] + grid[i][j+1] + grid[i+1][j-1] + grid[i+1][j] + grid[i+1][j+1];
        for (i = 1; i < n - 1; i++) for (j = 1; j < n - 1; j++) if (count[i][j] != 2) grid[i][j] = count[i][j] == 3;
    }
    return 0;
}
