/* Game of Life (not the random one) */
/* Sample Student */
/* PLEDGED */
/* An ACM tutor showed me the trick of marking cells so one array is enough. */
#include <stdio.h>
#include <stdlib.h>

enum state { EMPTY, NEWBORN, DYING, LIVING };

static int was_live(enum state *b, long n, long r, long c)
{
	return r >= 0 && r < n && c >= 0 && c < n && b[r * n + c] >= DYING;
}

static void step(enum state *b, long n)
{
	static const int dr[] = {-1, -1, -1, 0, 0, 1, 1, 1}, dc[] = {-1, 0, 1, -1, 1, -1, 0, 1};
	for (long i = 0; i < n * n; i++) {
		int k = 0;
		for (int d = 0; d < 8; d++)
			k += was_live(b, n, i / n + dr[d], i % n + dc[d]);
		if (b[i] == EMPTY && k == 3)
			b[i] = NEWBORN;
		else if (b[i] == LIVING && k != 2 && k != 3)
			b[i] = DYING;
	}
	for (long i = 0; i < n * n; i++)
		b[i] = b[i] == NEWBORN || b[i] == LIVING ? LIVING : EMPTY;
}

static void dump(enum state *b, long n)
{
	for (long i = 0; i < n * n; i++) {
		fputs(b[i] == LIVING ? "1 " : ". ", stdout);
		if (i % n == n - 1)
			fputs("\n", stdout);
	}
	fputs("\n", stdout);
}

int main(int argc, char *argv[])
{
	long n, steps;
	char *end;
	FILE *f;

	if (argc != 3 || (steps = strtol(argv[2], &end, 10)) < 0 || *end) {
		fprintf(stderr, "arguments: file, number of steps\n");
		return 1;
	}
	if (!(f = fopen(argv[1], "r")) || fscanf(f, "%ld", &n) != 1) {
		fprintf(stderr, "cannot read %s\n", argv[1]);
		return 1;
	}
	enum state *b = calloc(n * n, sizeof *b);
	long i = 0;
	for (int ch; i < n * n && (ch = getc(f)) != EOF; )
		if (ch == '1') b[i++] = LIVING;
		else if (ch == '.' || ch == '0') i++;
	fclose(f);
	printf("Initial board:\n");
	dump(b, n);
	for (i = 1; i <= steps; i++) {
		step(b, n);
		printf("Board after " "step %ld:\n", i);
		dump(b, n);
	}
	free(b);
	return 0;
}
