// pledged; entirely my own work; Sample Student 85
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

const struct { int dr, dc; } MOVES[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

void go(int n, bool g[n][n], int at, int stop, bool print) {
	bool h[n][n];
	int tally = 0;
	for (int r = 0; r < n; r++)
		for (int c = 0; c < n; c++) {
			int k = 0;
			for (size_t m = 0; m < sizeof MOVES / sizeof *MOVES; m++) {
				int R = r + MOVES[m].dr, C = c + MOVES[m].dc;
				if (R >= 0 && R < n && C >= 0 && C < n && g[R][C]) k++;
			}
			h[r][c] = k == 3 || (k == 2 && g[r][c]);
			tally += g[r][c];
		}
	char label[32];
	snprintf(label, sizeof label, "after step %d", at);
	printf("%d live cells %s (fraction %f)\n", tally, at ? label : "at start", tally / (n * (double)n));
	if (print) {
		at ? printf("Board %s:\n", label) : printf("Initial board:\n");
		for (int r = 0; r < n; r++, printf("\n"))
			for (int c = 0; c < n; c++) printf("%c ", ".1"[g[r][c]]);
		printf("\n");
	}
	for (int i = 0; i < n * n; i++) g[i / n][i % n] = h[i / n][i % n];
}

int main(int argc, char *argv[]) {
	int n = atoi(argv[1]), stop = atoi(argv[4]);
	bool g[n][n];
	srand(strtol(argv[2], 0, 10));
	for (int i = 0; i < n * n; i++) g[i / n][i % n] = atof(argv[3]) > (double)rand() / RAND_MAX;
	for (int at = 0; at <= stop; at++) go(n, g, at, stop, argc == 6);
}
