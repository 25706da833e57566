/* Sample Student. I pledge that I followed the Honor Code. No one helped me. */
#include <stdio.h>
#include <stdlib.h>

int cell(int n, char m[n][n], int i, int j) {
    if (i < 0 || j < 0 || i > n - 1 || j > n - 1) return 0;
    return m[i][j];
}

void play(int n, char old[n][n]) {
    char new[n][n];
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) {
            int t = 0;
            for (int k = -1; k <= 1; k++)
                t += cell(n, old, i - 1, j + k) + cell(n, old, i + 1, j + k);
            t += cell(n, old, i, j - 1) + cell(n, old, i, j + 1);
            if (t < 2) new[i][j] = 0;
            else if (t > 3) new[i][j] = 0;
            else if (t == 3) new[i][j] = 1;
            else new[i][j] = old[i][j];
            old[i][j] = new[i][j];      /* copy it back */
        }
    }
}

int main(int argc, char *argv[]) {
    int n;
    FILE *f = fopen(argv[1], "r");
    if (f == NULL) { printf("could not open file\n"); return 1; }
    fscanf(f, "%d", &n);
    char m[n][n], c;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) { fscanf(f, " %c", &c); m[i][j] = c == '1'; }
    for (int s = 0; s <= atoi(argv[2]); s++) {
        if (s > 0) { play(n, m); printf("After step %d the board is:\n", s); }
        else printf("Starting board:\n");
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) printf("%2c", m[i][j] ? '1' : '.');
            printf("\n");
        }
        printf("\n");
    }
    return 0;
}
