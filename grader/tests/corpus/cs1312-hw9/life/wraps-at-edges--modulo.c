// Sample Student 35. Pledged. This assignment is entirely my own work.
#include <stdio.h>
#include <stdlib.h>

void out(int n, int m[n][n]) {
	for (int a = 0; a < n; a++) {
		for (int b = 0; b < n; b++) printf(m[a][b] ? "1 " : ". ");
		printf("\n");
	}
	printf("\n");
}

int main(int argc, char *argv[]) {
	FILE *p = fopen(argv[1], "r");
	int n;
	char z;
	fscanf(p, "%d", &n);
	int m[n][n], cnt[n][n];
	for (int a = 0; a < n; a++)
		for (int b = 0; b < n; b++) { fscanf(p, " %c", &z); m[a][b] = z == '1'; }
	printf("Initial board:\n");
	out(n, m);
	for (int s = 1; s <= atoi(argv[2]); s++) {
		for (int a = 0; a < n; a++)
			for (int b = 0; b < n; b++) {
				int u = (a + n - 1) % n, d = (a + 1) % n, l = (b + n - 1) % n, r = (b + 1) % n;
				cnt[a][b] = m[u][l] + m[u][b] + m[u][r] + m[a][l] + m[a][r] + m[d][l] + m[d][b] + m[d][r];
			}
		for (int a = 0; a < n; a++)
			for (int b = 0; b < n; b++)
				if (cnt[a][b] != 2) m[a][b] = cnt[a][b] == 3;
		printf("Board after step %d:\n", s);
		out(n, m);
	}
	return 0;
}
