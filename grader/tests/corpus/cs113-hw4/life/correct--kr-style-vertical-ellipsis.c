/* hw4-life.c   Sample Student 03 */
#include <stdio.h>
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"
string *rows; int nr, nc;
live(v, r, c) string *v; int r, c;
{
	if (r < 0 || r >= nr || c < 0 || c >= nc) return 0;
	return v[r][c] == 'o' || v[r][c] == 'O';
}
void step()
{
	string *was = NewArray(nr, string);
	register r, c, i, j, n;
	for (r = 0; r < nr; r++) was[r] = CopyString(rows[r]);
	for (r = 0; r < nr; r++)
		for (c = 0; c < nc; c++) {
			n = -live(was, r, c);
			for (i = -1; i < 2; i++) for (j = -1; j < 2; j++) n += live(was, r + i, c + j);
			n = n == 3 || n == 2 && live(was, r, c);
			if (was[r][c] == 'O' || was[r][c] == ':') rows[r][c] = n ? 'O' : ':';
			else rows[r][c] = n ? 'o' : '.';
		}
}
main(argc, argv) int argc; char **argv;
{
	FILE *fp; int sim, dis, t, r, gap = 0;
	if ((fp = fopen(argv[1], "r")) == NULL) Error("no %s", argv[1]);
	sscanf(ReadLine(fp), "%d %d", &nr, &nc);
	sscanf(ReadLine(fp), "%d %d", &sim, &dis);
	rows = NewArray(nr, string);
	for (r = 0; r < nr; r++) rows[r] = ReadLine(fp);
	for (t = 0; t <= sim; t++, step())
		if (t < (dis + 1) / 2 || t > sim - (dis + 1) / 2) {
			printf("Time: %d\n", t);
			for (r = 0; r < nr; r++) printf("\t%s\n", rows[r]);
			printf("\n");
		} else if (!gap++) printf("\t.\n\t.\n\t.\n\n");
	exit(0);
}
