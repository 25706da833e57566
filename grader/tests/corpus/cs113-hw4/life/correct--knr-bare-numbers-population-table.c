/* life. Sample Student. prints a population table when done. */
#include <stdio.h>
#include <stdlib.h>

struct board { int m, n, hi, hj; int **a; };

int **matrix(m, n)
{
	int **a = (int **)malloc(m * sizeof(int *)), i;

	a[0] = (int *)calloc(m * n, sizeof(int));
	for (i = 1; i < m; i++) a[i] = a[i-1] + n;
	return a;
}

step(b)
struct board *b;
{
	register i, j, p, q;
	int s, **z = matrix(b->m, b->n);

	for (i = 0; i < b->m; i++)
		for (j = 0; j < b->n; j++) {
			s = 0;
			for (p = i ? i-1 : 0; p <= i+1 && p < b->m; p++)
				for (q = j ? j-1 : 0; q <= j+1 && q < b->n; q++)
					if (p != i || q != j) s += b->a[p][q];
			z[i][j] = s == 2 ? b->a[i][j] : s == 3;
		}
	free(b->a[0]); free(b->a);
	b->a = z;
}

main(ac, av)
char **av;
{
	struct board b;
	FILE *f;
	int T, D, t, i, j, *pop;
	char c;

	if (ac != 2 || (f = fopen(av[1], "r")) == NULL) exit(1);
	fscanf(f, "%d %d\n%d %d\n", &b.m, &b.n, &T, &D);
	b.a = matrix(b.m, b.n);
	b.hi = b.hj = -1;
	pop = (int *)calloc(T + 1, sizeof(int));
	for (i = 0; i < b.m; i++)
		for (j = 0; j < b.n; j++) {
			fscanf(f, " %c", &c);
			b.a[i][j] = c == 'o' || c == 'O';
			if (c == 'O' || c == ':') b.hi = i, b.hj = j;
		}
	for (t = 0; t <= T; t++, step(&b)) {
		if (t >= (D+1)/2 && t <= T - D/2) { pop[t] = -1; continue; }
		printf("%d)\n", t);
		for (i = 0; i < b.m; i++) {
			putchar('\t');
			for (j = 0; j < b.n; j++) {
				pop[t] += b.a[i][j];
				putchar(i == b.hi && j == b.hj ? ":O"[b.a[i][j]] : ".o"[b.a[i][j]]);
			}
			putchar('\n');
		}
	}
	printf("\nround  population\n");
	for (t = 0; t <= T; t++)
		if (pop[t] >= 0) printf("%5d  %10d\n", t, pop[t]);
	exit(0);
}
