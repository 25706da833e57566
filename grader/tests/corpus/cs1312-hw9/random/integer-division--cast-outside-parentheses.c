/* pledged. This is entirely my own work. */
#include <stdio.h>
#include <stdlib.h>
int A[302][302], K[302][302];
#define EACH for (i = 1; i <= n; i++) for (j = 1; j <= n; j++)
int main(int argc, char **argv) {
    int n = atoi(argv[1]), i, j, s, live;
    srand(atol(argv[2]));
    EACH A[i][j] = (double)rand() / RAND_MAX < atof(argv[3]);
    for (s = 0; s <= atoi(argv[4]); s++) {
        live = 0;
        EACH live += A[i][j];
        printf("Generation %d has %d living, fraction %f\n", s, live, (double)(live / (n * n)));
        if (argc > 5) EACH printf("%s%s", A[i][j] ? "1 " : ". ", j == n ? "\n" : "");
        EACH K[i][j] = A[i-1][j-1] + A[i-1][j] + A[i-1][j+1] + A[i][j-1] + A[i][j+1] + A[i+1][j-1] + A[i+1][j] + A[i+1][j+1];
        EACH A[i][j] = K[i][j] == 3 || (K[i][j] == 2 && A[i][j]);
    }
}
