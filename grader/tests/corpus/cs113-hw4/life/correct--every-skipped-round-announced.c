#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv)
{
	FILE *file = fopen(argv[1], "r");
	int rows, cols, total, display, home = -1;
	fscanf(file, "%i %i %i %i", &rows, &cols, &total, &display);
	int *cells = NULL, used = 0, c;
	while ((c = fgetc(file)) != EOF) {
		if (c <= ' ') continue;
		if (c == 'O' || c == ':') home = used;
		cells = realloc(cells, (used + 1) * sizeof(int));
		cells[used++] = c == 'o' || c == 'O';
	}
	for (int t = 0; t <= total; t++) {
		if (2 * t < display || 2 * (total - t) + 1 < display) {
			printf("Board (%dx%d), generation %d, %d to go\n", rows, cols, t, total - t);
			for (int i = 0; i < used; i++) {
				putchar(i == home ? (cells[i] ? 'O' : ':') : (cells[i] ? 'o' : '.'));
				putchar(i % cols == cols - 1 ? '\n' : ' ');
			}
		} else
			printf("Skipping generation %d...\n", t);
		for (int i = 0; i < used; i++) {
			int near = 0;
			for (int r = i / cols - 1; r <= i / cols + 1; r++)
				for (int k = i % cols - 1; k <= i % cols + 1; k++)
					if (r >= 0 && r < rows && k >= 0 && k < cols && r * cols + k != i) near += cells[r * cols + k] & 1;
			if (near == 3 || (near == 2 && cells[i])) cells[i] += 2;
		}
		for (int i = 0; i < used; i++) cells[i] /= 2;
	}
	return 0;
}
