// Sample Student 64
// I pledge that I followed the Academic Honor Code.
// Worked alone, except that I showed Sample Student 63 how to count neighbors.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
// srand(time(NULL));   <- don't, the seed comes from the command line
char dead[512][512], nb[512][512]; long N, seed, steps, pop; double frac;
void report(long s, int boards) {
	if (!s) printf("%ld live cells at start (fraction %f)\n%s", pop, pop / (double)(N * N), boards ? "Initial board:\n" : "");
	else { printf("%ld live cells after step %ld (fraction %f)\n", pop, s, pop / (double)(N * N)); if (boards) printf("Board after step %ld:\n", s); }
	if (boards) for (int r = 0; r <= N; r++, putchar('\n')) for (int c = 0; r < N && c < N; c++) printf("%s ", dead[r][c] ? "." : "1");
}
int main(int argc, char **argv) {
	if (argc < 5) { printf("usage: %s size seed fraction steps [print]\n", *argv); return 1; }
	sscanf(argv[1], "%ld", &N); sscanf(argv[2], "%ld", &seed); sscanf(argv[3], "%lf", &frac); sscanf(argv[4], "%ld", &steps);
	srand(seed); pop = N * N;
	for (int i = 0; i < N * N; i++) pop -= dead[i / N][i % N] = (double)rand() / RAND_MAX >= frac;
	for (long s = 0; s <= steps; s++) {
		report(s, strcmp(argv[argc - 1], "print") == 0);
		memset(nb, 0, sizeof nb);
		for (int c = 0; c < N; c++) for (int r = 0; r < N; r++) if (!dead[r][c]) for (int k = 0; k < 9; k++) nb[r + k / 3][c + k % 3] += k != 4;
		for (int c = 0; c < N; c++) for (int r = 0; r < N; r++) {
			int k = nb[r + 1][c + 1];
			if (dead[r][c] && k == 3) dead[r][c] = 0, pop++;
			else if (!dead[r][c] && k / 2 != 1) dead[r][c] = 1, pop--;
		}
	}
}
