/* Sample Student 31: only shows the interesting columns */
#include <stdio.h>
#include <stdlib.h>
int H, W;
int lit(char *b, int y, int x) { return y >= 0 && x >= 0 && y < H && x < W && (b[y*W+x] == 'o' || b[y*W+x] == 'O'); }
int main(int argc, char **argv) {
	int T, D, i, t; FILE *f = fopen(argv[1], "r"); char *b, *n;
	fscanf(f, "%d %d %d %d", &H, &W, &T, &D);
	b = malloc(H * W);
	for (i = 0; i < H * W; i++) fscanf(f, " %c", b + i);
	for (t = 0; t <= T; t++, free(b), b = n) {
		int lo = W - 1, hi = 0;
		for (i = 0; i < H * W; i++) if (b[i] != '.') { if (i % W < lo) lo = i % W; if (i % W > hi) hi = i % W; }
		if (lo > hi) lo = 0, hi = W - 1;
		if (lo > 0) lo--;
		if (hi < W - 1) hi += 2;
		if (t < (D + 1) / 2 || t > T - D / 2) { printf("\nround %d\n", t); for (i = 0; i < H; i++) printf("%.*s\n", hi < W - 1 ? hi - lo : W - 1 - lo, b + i * W + lo); }
		n = malloc(H * W);
		for (i = 0; i < H * W; i++) {
			int k, s = 0;
			for (k = 0; k < 9; k++) if (k != 4) s += lit(b, i / W + k / 3 - 1, i % W + k % 3 - 1);
			n[i] = s == 2 ? b[i] : (b[i] == 'O' || b[i] == ':' ? ":O" : ".o")[s == 3];
		}
	}
	return 0;
}
