/* Sample Student 60. I pledge the Honor Code. I got help from the instructor. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void print_board(int n, char b[n][n]) { for (int r = 0; r < n; r++) { for (int c = 0; c < n; c++) printf("%c ", b[r][c]); puts(""); } puts(""); }
int main(int argc, char *argv[]) {
    FILE *f = fopen(argv[1], "r"); int n;
    fscanf(f, "%d", &n);
    char board[n][n], new_board[n][n];
    for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) fscanf(f, " %c", &board[r][c]);
    puts("Initial board:"); print_board(n, board);
    for (int step = 1; step <= atoi(argv[2]); step++) {
        for (int r = 0; r < n; r++) for (int c = 0; c < n; c++) {
            int k = 0;
            for (int i = r - 1; i < r + 2; i++) for (int j = c - 1; j < c + 2; j++)
                k += i >= 0 && j >= 0 && i < n && j < n && (i != r || j != c) && board[i][j] == '1';
            new_board[r][c] = k == 2 ? board[r][c] : k == 3 ? '1' : '.';
        }
        printf("Board after step %d:\n", step); print_board(n, board);
        memcpy(board, new_board, n * n);
    }
}
