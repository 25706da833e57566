// I have acted with honesty and integrity in producing this work (Honor Code pledge).
// Outside source: the Wikipedia page on the Game of Life. Otherwise it's all mine.
// -- Sample Student
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
	if (argc < 5)
		return fputs("too few arguments\n", stderr), 1;
	int n = atoi(argv[1]), w = n + 2, steps = atoi(argv[4]), alive = 0;
	int loud = argv[5] && !strcmp(argv[5], "print");
	double cutoff = atof(argv[3]) * RAND_MAX;
	char *a = calloc(w, w), *b = calloc(w, w), when[40] = "at start", title[40] = "Initial board";

	srand((unsigned)atol(argv[2]));
	for (int k = 0; k < n * n; k++)
		alive += a[(k / n + 1) * w + k % n + 1] = rand() < cutoff;

	for (int s = 1;; s++) {
		printf("%d live cells %s (fraction %.6f)\n", alive, when, 1.0 * alive / n / n);
		if (loud) {
			printf("%s:\n", title);
			for (int y = 1; y <= n; y++, puts(""))
				for (int x = 1; x <= n; x++)
					printf("%c ", a[y * w + x] ? '1' : '.');
			puts("");
		}
		if (s > steps)
			break;
		memcpy(b, a, w * w);
		for (int y = 1; y <= n; y++)
			for (int x = 1; x <= n; x++) {
				char *p = b + y * w + x;
				int k = p[-1] + p[1] + p[-w] + p[w] + p[-w-1] + p[-w+1] + p[w-1] + p[w+1];
				if (*p && (k < 2 || k > 3))
					a[y * w + x] = 0, alive--;
				else if (!*p && k == 3)
					a[y * w + x] = 1, alive++;
			}
		sprintf(when, "after step %d", s);
		sprintf(title, "Board after step %d", s);
	}
	free(a);
	free(b);
}
