/* Sample Student 68 -- pledged -- I provided help to Sample Student 69. */
#include <stdio.h>
#include <stdlib.h>
enum { LIVE, DEAD };
int main(int argc, char **argv) {
	int n = atoi(argv[1]), steps = atoi(argv[4]); double f = atof(argv[3]);
	char g[n][n], k[n][n];
	srand(atol(argv[2]));
	for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) g[i][j] = (double)rand() / RAND_MAX < f;
	for (int s = 0; s <= steps; s++) {
		int live = 0;
		for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {
			live += g[i][j] == LIVE; k[i][j] = 0;
			for (int a = i - 1; a <= i + 1; a++) for (int b = j - 1; b <= j + 1; b++)
				if (a >= 0 && b >= 0 && a < n && b < n && (a != i || b != j) && g[a][b] == LIVE) k[i][j]++;
		}
		printf(s ? "%1$d live cells after step %3$d (fraction %2$f)\n" : "%1$d live cells at start (fraction %2$f)\n", live, (double)live / (n * n), s);
		if (argc > 5) printf(s ? "Board after step %d:\n" : "Initial board:\n", s);
		for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) {
			if (argc > 5) printf("%c %s", g[i][j] == LIVE ? '1' : '.', j + 1 < n ? "" : i + 1 < n ? "\n" : "\n\n");
			if (k[i][j] != 2) g[i][j] = k[i][j] == 3 ? LIVE : DEAD;
		}
	}
}
