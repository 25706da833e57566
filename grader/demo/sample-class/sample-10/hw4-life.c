// Sample Student 10
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
	int h, w, rounds, boards, baseR = 0, baseC = 0;
	FILE *in = fopen(argv[1], "r");
	fscanf(in, "%d %d %d %d", &h, &w, &rounds, &boards);
	int (*field)[w + 2] = calloc(h + 2, sizeof *field);
	for (int r = 1; r <= h; r++)
		for (int c = 1; c <= w; c++) {
			char s[2];
			fscanf(in, "%1s", s);
			field[r][c] = *s == 'o' || *s == 'O';
			if (*s == 'O' || *s == ':') { baseR = r; baseC = c; }
		}
	for (int t = 0; t <= rounds; t++) {
		int loud = t <= (boards - 1) / 2 || rounds - t <= (boards - 1) / 2;
		int (*later)[w + 2] = calloc(h + 2, sizeof *later);
		if (loud) printf("== %d ==\n", t);
		for (int r = 1; r <= h; r++) {
			for (int c = 1; c <= w; c++) {
				int neighbors = 0;
				for (int i = -1; i <= 1; i++)
					for (int j = -1; j <= 1; j++) neighbors += field[r + i][c + j];
				later[r][c] = field[r][c] ? neighbors == 2 || neighbors == 3 : neighbors == 3;
				if (loud) putchar((r == baseR && c == baseC ? ":O" : ".o")[field[r][c]]);
			}
			if (loud) putchar('\n');
		}
		free(field);
		field = later;
	}
}
