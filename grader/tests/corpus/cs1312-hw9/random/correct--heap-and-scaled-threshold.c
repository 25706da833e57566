/* Sample Student 78 -- Pledged -- Collaboration: none. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long side;

static int column(const char *g, long y, long x)
{
	if (x < 0 || x == side)
		return 0;
	return (y > 0 && g[(y - 1) * side + x]) + g[y * side + x] + (y + 1 < side && g[(y + 1) * side + x]);
}

int main(int argc, char **argv)
{
	long seed, steps, i, t, pop;
	double density;
	char *g, *h, when[40] = "at start", title[40] = "Initial board";

	if (argc < 5 || sscanf(argv[1], "%ld", &side) + sscanf(argv[2], "%ld", &seed) +
	    sscanf(argv[3], "%lf", &density) + sscanf(argv[4], "%ld", &steps) != 4) {
		fputs("bad arguments\n", stderr);
		return 2;
	}
	srand((unsigned)seed);
	g = malloc(side * side);
	for (i = 0; i < side * side; i++)
		g[i] = rand() < density * RAND_MAX;
	for (t = 1; t <= steps + 1; t++) {
		h = malloc(side * side);
		for (pop = i = 0; i < side * side; pop += g[i++]) {
			long y = i / side, x = i % side;
			int nine = column(g, y, x - 1) + column(g, y, x) + column(g, y, x + 1);
			h[i] = nine == 3 || (nine == 4 && g[i]);
		}
		printf("%ld live cells %s (fraction %.6lf)\n", pop, when, 1.0 * pop / side / side);
		if (argv[5] && strcmp(argv[5], "print") == 0) {
			printf("%s:", title);
			for (i = 0; i < side * side; i++)
				printf("%c%c", i % side ? ' ' : '\n', g[i] ? '1' : '.');
			printf("\n\n");
		}
		sprintf(when, "after step %ld", t);
		sprintf(title, "Board after step %ld", t);
		free(g);
		g = h;
	}
	return 0;
}
