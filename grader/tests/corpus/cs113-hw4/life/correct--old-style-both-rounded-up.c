/* life.c -- Sample Student 49 */
#include <stdio.h>
#include <stdlib.h>

char *cur, *nxt;
int nr, nc, pitch, base;

gen()
{
	register char *p, *q;
	int i, j, n;

	for (i = 1; i <= nr; i++)
		for (j = 1, p = cur + i*pitch + 1, q = nxt + i*pitch + 1; j <= nc; j++, p++) {
			n = p[-pitch-1] + p[-pitch] + p[-pitch+1] + p[-1] + p[1] + p[pitch-1] + p[pitch] + p[pitch+1];
			*q++ = n == 3 || n == 2 && *p;
		}
	p = cur; cur = nxt; nxt = p;
}

show(t)
int t;
{
	int i, k;

	printf("----- round %03d -----\n", t);
	for (i = 1; i <= nr; i++) {
		putchar('\t');
		for (k = i*pitch + 1; k <= i*pitch + nc; k++)
			putchar(".o:O"[cur[k] + 2*(k == base)]);
		putchar('\n');
	}
}

main(argc, argv)
int argc;
char **argv;
{
	FILE *fp;
	int t, tmax, nd, i, k, c;

	if (argc != 2 || (fp = fopen(argv[1], "r")) == NULL)
		exit(1);
	fscanf(fp, "%d %d %d %d", &nr, &nc, &tmax, &nd);
	pitch = nc + 2;
	cur = (char *) calloc(nr + 2, pitch);
	nxt = (char *) calloc(nr + 2, pitch);
	for (i = 0; i < nr*nc && (c = getc(fp)) != EOF; )
		if (c > ' ') {
			k = (i/nc + 1)*pitch + i%nc + 1;
			cur[k] = c == 'o' || c == 'O';
			if (c == 'O' || c == ':')
				base = k;
			i++;
		}
	nd = (nd + 1) >> 1;
	for (t = 0; t <= tmax; t++, gen())
		if (t < nd || t > tmax - nd)
			show(t);
}
