/*=====================================================
 | Author ......... Sample Student
 | Honor Code ..... pledged
 | Collaboration .. none
 *=====================================================*/
#include <stdio.h>
#include <stdlib.h>

typedef struct { int size; char **sq; } board_t;

board_t MakeBoard(int size)
{
    board_t b;
    int i;
    b.size = size;
    b.sq = malloc(size * sizeof(char *));
    for (i = 0; i < size; i++) { b.sq[i] = malloc(size); }
    return b;
}

int CountAround(board_t b, int i, int j)
{
    int up = (i != 0), down = (i != b.size - 1), left = (j != 0), right = (j != b.size - 1);
    int total = 0;
    if (up && b.sq[i-1][j] == '1') { total++; }
    if (down && b.sq[i+1][j] == '1') { total++; }
    if (left && b.sq[i][j-1] == '1') { total++; }
    if (right && b.sq[i][j+1] == '1') { total++; }
    if (up && left && b.sq[i-1][j-1] == '1') { total++; }
    if (up && right && b.sq[i-1][j+1] == '1') { total++; }
    if (down && left && b.sq[i+1][j-1] == '1') { total++; }
    if (down && right && b.sq[i+1][j+1] == '1') { total++; }
    return total;
}

int main(int argc, char *argv[])
{
    FILE *infile;
    board_t a, b, t;
    int size, steps, s, i, j, n;

    if (argc != 3 || sscanf(argv[2], "%d", &steps) != 1) { return 1; }
    infile = fopen(argv[1], "r");
    if (infile == NULL) { return 1; }
    fscanf(infile, "%d", &size);
    a = MakeBoard(size);
    b = MakeBoard(size);
    for (i = 0; i < size; i++) {
        for (j = 0; j < size; j++) {
            fscanf(infile, " %c", &a.sq[i][j]);
            if (a.sq[i][j] != '1') { a.sq[i][j] = '.'; }
        }
    }
    for (s = 0; s <= steps; s++) {
        printf(s == 0 ? "Initial board:\n" : "Board after step %d:\n", s);
        for (i = 0; i < size; i++) {
            for (j = 0; j < size; j++) {
                printf("%c ", a.sq[i][j]);
                n = CountAround(a, i, j);
                b.sq[i][j] = (n == 2) ? a.sq[i][j] : (n == 3) ? '1' : '.';
            }
            printf("\n");
        }
        printf("\n");
        t = a; a = b; b = t;
    }
    return 0;
}
