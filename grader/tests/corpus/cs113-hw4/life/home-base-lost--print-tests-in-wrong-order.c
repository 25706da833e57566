/* Sample Student 20 */
#include <stdio.h>
#include <stdlib.h>
struct sq { char now, soon, home; } **grid;
int main(int argc, char **argv)
{
	int R, C, T, D, i, j, t, k; char x; FILE *f = fopen(argv[1], "r");
	fscanf(f, "%d %d %d %d", &R, &C, &T, &D);
	grid = malloc((R + 2) * sizeof *grid);
	for (i = 0; i < R + 2; i++) grid[i] = calloc(C + 2, sizeof **grid);
	for (i = 1; i <= R; i++) for (j = 1; j <= C; j++) {
		fscanf(f, " %c", &x);
		grid[i][j].now = x == 'o' || x == 'O'; grid[i][j].home = x == ':' || x == 'O';
	}
	for (t = 0; t <= T; t++) {
		if (t < (D + 1) / 2 || t > T - D / 2) {
			printf("Board number %d (%dx%d)\n", t, R, C);
			for (i = 1; i <= R; i++, puts("")) for (j = 1; j <= C; j++)
				if (grid[i][j].now) printf(" o");
				else if (!grid[i][j].now) printf(" .");
				else if (grid[i][j].now && grid[i][j].home) printf(" O");
				else printf(" :");
		}
		for (i = 1; i <= R; i++) for (j = 1; j <= C; j++) {
			int n = 0;
			for (k = 0; k < 9; k++) if (k != 4) n += grid[i + k / 3 - 1][j + k % 3 - 1].now;
			grid[i][j].soon = n == 3 || n == 2 && grid[i][j].now;
		}
		for (i = 1; i <= R; i++) for (j = 1; j <= C; j++) grid[i][j].now = grid[i][j].soon;
	}
	return 0;
}
