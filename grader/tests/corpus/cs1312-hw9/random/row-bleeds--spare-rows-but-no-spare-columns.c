// Sample Student 87
// Pledged. This assignment is entirely my own work.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// extra zeros before and after, so the neighbors are never outside the memory
int *newBoard(int n) { return (int *)calloc(n * n + 2 * n + 2, sizeof(int)) + n + 1; }

double census(int *b, int n) { return n == 0 ? 0 : b[n - 1] + (n > 1 ? census(b, n / 2) + census(b + n / 2, n - n / 2 - 1) : 0); }

int main(int argc, char **argv) {
    int n = atoi(argv[1]), *board = newBoard(n), *other = newBoard(n);
    srand(atol(argv[2]));
    for (int *c = board; c < board + n * n; c++) *c = rand() / (double)RAND_MAX < atof(argv[3]);
    for (int step = 0; step <= atoi(argv[4]); step++) {
        double live = census(board, n * n);
        if (step < 1) printf("%d live cells at start (fraction %lf)\n", (int)live, live / (n * n));
        else printf("%d live cells after step %d (fraction %lf)\n", (int)live, step, live / (n * n));
        int print = argc == 6 && !strcmp(argv[5], "print");
        if (print) printf(step < 1 ? "Initial board:\n" : "Board after step %d:\n", step);
        for (int row = 0; row < n; row++) {
            for (int col = 0; col < n; col++) {
                int me = board[row * n + col], sum = 0;
                for (int i = -1; i <= 1; i++)
                    for (int j = -1; j <= 1; j++) sum += board[(row + i) * n + col + j];
                other[row * n + col] = sum - me == 3 || (me && sum - me == 2);
                if (print) printf("%s", me ? "1 " : ". ");
            }
            if (print) printf("\n");
        }
        if (print) printf("\n");
        memcpy(board, other, n * n * sizeof(int));
    }
}
