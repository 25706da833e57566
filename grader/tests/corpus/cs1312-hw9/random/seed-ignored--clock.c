// Sample Student 94. Pledged. I got help from a web page about rand().
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int n;
int get(char *g, int r, int c) { return r >= 0 && c >= 0 && r < n && c < n ? g[r * n + c] : 0; }

int main(int argc, char **argv) {
	n = atoi(argv[1]);
	long seed = atol(argv[2]), steps = atol(argv[4]);
	double p = atof(argv[3]);
	char one[n * n], two[n * n];
	srand(time(NULL));
	for (int i = 0; i < n * n; i++) one[i] = (double)rand() / RAND_MAX < p;
	for (int s = 0; s <= steps; s++) {
		char *g = s % 2 ? two : one, *h = s % 2 ? one : two;
		int pop = 0;
		for (int i = 0; i < n * n; i++) {
			int r = i / n, c = i % n, k = -g[i];
			for (int d = -1; d < 2; d++) k += get(g, r + d, c - 1) + get(g, r + d, c) + get(g, r + d, c + 1);
			h[i] = k == 3 || (k == 2 && g[i]);
			pop += g[i];
		}
		s ? printf("%d live cells after step %d", pop, s) : printf("%d live cells at start", pop);
		printf(" (fraction %f)\n", pop / (float)(n * n));
		if (argc > 5) {
			s ? printf("Board after step %d:", s) : printf("Initial board:");
			for (int i = 0; i < n * n; i++) printf("%s%c ", i % n ? "" : "\n", g[i] ? '1' : '.');
			printf("\n\n");
		}
	}
}
