// Conway's game of life
// Sample Student 45
#include <stdio.h>
#include <stdlib.h>
#define EACH(v) for (int v = 0; v < n; v++)

int main(int argc, char *argv[]) {
    int n, total = atoi(argv[2]);
    FILE *data = fopen(argv[1], "r");
    fscanf(data, "%d", &n);
    int life[n][n], friends[n][n];
    EACH(r) EACH(c) {
        char word[4];
        fscanf(data, "%3s", word);
        life[r][c] = atoi(word);
    }
    for (int done = 0; done <= total; done++) {
        printf(done ? "Board after step %d:\n" : "Initial board:\n", done);
        EACH(r) {
            EACH(c) {
                printf("%c ", life[r][c] ? '1' : '.');
                friends[r][c] = 0;
                for (int y = r ? r - 1 : 0; y < r + 2 && y < n; y++)
                    for (int x = c ? c - 1 : 0; x < c + 2 && x < n; x++) friends[r][c] += life[y][x];
                friends[r][c] -= life[r][c];
            }
            printf("\n");
        }
        printf("\n");
        EACH(r) EACH(c) life[r][c] = friends[r][c] == 3 || friends[r][c] + life[r][c] == 3;
    }
}
