/**********************************
 *  Sample Student 55    hw nine  *
 *  P.S. late day used            *
 *  PLEDGED!! Did this one all    *
 *  by myself.                    *
 **********************************/
#include <stdio.h>
#include <stdlib.h>
char w[2][402][402]; int size;
void show(k) int k;
{
	int i, j;
	for (i = 1; i <= size; i++) { for (j = 1; j <= size; j++) fputs(w[k][i][j] ? "1 " : ". ", stdout); putchar(10); }
	putchar(10);
}
void main(argc, argv) int argc; char **argv;
{
	int i, j, k, s, n; char tok[8]; FILE *f = fopen(argv[1], "r");
	fscanf(f, "%d", &size);
	for (i = 1; i <= size; i++) for (j = 1; j <= size; j++) { fscanf(f, "%7s", tok); w[0][i][j] = *tok == '1'; }
	puts("Initial board:"); show(0);
	for (s = 1; s <= atoi(argv[2]); s++) {
		for (i = 1; i <= size; i++) for (j = 1; j <= size; j++) {
			for (n = k = 0; k < 9; k++) n += w[~s & 1][i + k / 3 - 1][j + k % 3 - 1];
			w[s & 1][i][j] = n == 3 || n == 4 && w[~s & 1][i][j];
		}
		printf("Board after step %d:\n", s); show(s & 1);
	}
}
