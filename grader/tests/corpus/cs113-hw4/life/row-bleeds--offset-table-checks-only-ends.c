/* hw4-life.c -- Sample Student */
#include <stdio.h>
#include <stdlib.h>

struct life { int w, size, home; int *v; };

void update(struct life *L)
{
	int off[8] = { -L->w - 1, -L->w, -L->w + 1, -1, 1, L->w - 1, L->w, L->w + 1 };
	int *nv = malloc(L->size * sizeof(int));
	int i, k, n;

	for (i = 0; i < L->size; i++) {
		for (n = 0, k = 0; k < 8; k++)
			if (i + off[k] >= 0 && i + off[k] < L->size)	/* on the board? */
				n += L->v[i + off[k]];
		nv[i] = L->v[i] ? (n > 1 && n < 4) : n == 3;
	}
	free(L->v);
	L->v = nv;
}

int main(int argc, char *argv[])
{
	struct life L;
	int h, T, D, t, i, pop;
	char c;
	FILE *fp = fopen(argv[1], "r");

	fscanf(fp, "%d %d %d %d", &h, &L.w, &T, &D);
	L.size = h * L.w;
	L.home = -1;
	L.v = malloc(L.size * sizeof(int));
	for (i = 0; i < L.size; i++) {
		fscanf(fp, " %c", &c);
		L.v[i] = c != '.' && c != ':';
		if (c != '.' && c != 'o') L.home = i;
	}
	for (t = 0; t <= T; t++) {
		if (t < D / 2 || t >= T + 1 - (D - D / 2)) {
			printf("Iteration: %d", t);
			for (pop = i = 0; i < L.size; pop += L.v[i++])
				printf("%s%c ", i % L.w ? "" : "\n", i == L.home ? ":O"[L.v[i]] : ".o"[L.v[i]]);
			printf("\nLiving: %d\n==========\n", pop);
		}
		update(&L);
	}
	return 0;
}
