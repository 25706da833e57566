// Sample Student C. PLEDGED. Nobody helped me and I helped nobody.
#include <stdio.h>
#include <stdlib.h>
char b[2][302][302];
int main(int argc, char **argv) {
    int n; char c; FILE *f;
    if (argc != 3 || !(f = fopen(argv[1], "r")) || fscanf(f, "%d", &n) != 1) return 1;
    for (int i = 0; i < n * n; i++) { fscanf(f, " %c", &c); b[0][i / n + 1][i % n + 1] = c == '1'; }
    for (int s = 0; s <= atoi(argv[2]); s++) {
        printf(s ? "\nBoard after step %d:\n" : "Initial board:\n", s);
        for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) {
            int me = b[s % 2][i][j], k = -me;
            printf("%c%c", me ? '1' : '.', j < n ? ' ' : '\n');
            for (int d = 0; d < 9; d++) k += b[s % 2][i + d / 3 - 1][j + d % 3 - 1];
            b[1 - s % 2][i][j] = k == 3 || (me && k == 2);
        }
    }
}
