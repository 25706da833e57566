// Sample Student 59 - Pledged - I worked with Sample Student 58.
#include <stdio.h>
#include <stdlib.h>
int n, a[310][310], b[310][310];
void print(void) { for (int i = 1; i <= n; i++) { for (int j = 1; j <= n; j++) printf(a[i][j] ? "1 " : ". "); printf("\n"); } printf("\n"); }
int main(int argc, char **argv) {
    FILE *f = fopen(argv[1], "r"); char c;
    fscanf(f, "%d", &n);
    for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) { fscanf(f, " %c", &c); a[i][j] = c == '1'; }
    printf("Initial board:\n"); print();
    for (int s = 0; s < atoi(argv[2]); s++) {
        for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) {
            b[i][j] = 0;
            for (int p = -1; p < 2; p++) for (int q = -1; q < 2; q++) if (abs(p) + abs(q) == 1) b[i][j] += a[i + p][j + q];
        }
        for (int i = 1; i <= n; i++) for (int j = 1; j <= n; j++) if (b[i][j] != 2) a[i][j] = b[i][j] == 3;
        printf("Board after step %d:\n", s + 1); print();
    }
}
