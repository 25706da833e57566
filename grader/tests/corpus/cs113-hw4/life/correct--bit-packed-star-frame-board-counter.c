/* Sample Student 08 -- one bit per cell */
#include <stdio.h>
#include <stdlib.h>
#define GRAB(n) ((unsigned char *)calloc((n) / 8 + 1, 1))
#define SET(b, i) ((b)[(i) >> 3] |= 1 << ((i) & 7))
int h, w;
int get(unsigned char *b, int y, int x) { int i = y * w + x; return y < 0 || x < 0 || y >= h || x >= w ? 0 : b[i >> 3] >> (i & 7) & 1; }
void stars(void) { for (int i = 0; i < w + 2; i++) putchar('*'); putchar('\n'); }
int main(int c, char **v) {
	int end, want, base = -1, k = 0; char ch;
	freopen(v[1], "r", stdin);
	scanf("%d%d%d%d", &h, &w, &end, &want);
	unsigned char *cur = GRAB(h * w), *nxt;
	for (int i = 0; i < h * w; i++) { scanf(" %c", &ch); if ((ch | 32) == 'o') SET(cur, i); if (ch == 'O' || ch == ':') base = i; }
	for (int t = 0; t <= end; t++, free(cur), cur = nxt) {
		if (want >= end || t < want / 2 || t > end - (want + 1) / 2) {
			printf("Picture %d, time = %d\n", ++k, t); stars();
			for (int y = 0; y < h; y++) {
				putchar('*');
				for (int x = 0; x < w; x++) putchar(".o:O"[get(cur, y, x) + 2 * (y * w + x == base)]);
				puts("*");
			}
			stars();
		}
		nxt = GRAB(h * w);
		for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {
			int n = 0;
			for (int d = -1; d < 2; d++) n += get(cur, y + d, x - 1) + get(cur, y + d, x) + get(cur, y + d, x + 1);
			if (n == 3 || n - get(cur, y, x) == 3) SET(nxt, y * w + x);
		}
	}
}
