// Sample Student
#include <stdio.h>
#include <stdlib.h>

typedef struct board { int rows, cols, homeRow, homeCol; char cell[]; } Board;

Board *board_new(int rows, int cols)
{
    Board *b = calloc(1, sizeof(Board) + rows * cols);
    b->rows = rows;
    b->cols = cols;
    b->homeRow = b->homeCol = -1;
    return b;
}

int board_get(Board *b, int r, int c)
{
    return 0 <= r && r < b->rows && 0 <= c && c < b->cols ? b->cell[r * b->cols + c] : 0;
}

Board *board_step(Board *b)
{
    Board *n = board_new(b->rows, b->cols);
    for (int r = 0; r < b->rows; ++r)
        for (int c = 0; c < b->cols; ++c) {
            int k = board_get(b, r, c - 1) + board_get(b, r, c + 1);
            for (int x = c - 1; x <= c + 1; ++x) k += board_get(b, r - 1, x) + board_get(b, r + 1, x);
            n->cell[r * b->cols + c] = k == 3 || (k == 2 && board_get(b, r, c));
        }
    free(b);
    return n;
}

void board_print(Board *b)
{
    for (int r = 0; r < b->rows; ++r) {
        for (int c = 0; c < b->cols; ++c) {
            const char *look = r == b->homeRow && c == b->homeCol ? ":O" : ".o";
            printf("%2c", look[board_get(b, r, c)]);
        }
        printf("\n");
    }
}

int main(int argc, char *argv[])
{
    int rows, cols, last, k;
    FILE *f = fopen(argv[1], "r");
    if (f == NULL || fscanf(f, "%d %d %d %d", &rows, &cols, &last, &k) < 4) return 1;
    Board *b = board_new(rows, cols);
    for (int i = 0; i < rows * cols; ++i) {
        char ch;
        fscanf(f, " %c", &ch);
        b->cell[i] = ch == 'O' || ch == 'o';
        if (ch == 'O' || ch == ':') { b->homeRow = i / cols; b->homeCol = i % cols; }
    }
    for (int t = 0; t <= last; ++t, b = board_step(b))
        if (t < k - k / 2 || t > last - k / 2) {
            printf("\n(gen. %d)\n", t);
            board_print(b);
        }
    printf("\n%d generations simulated on a %d by %d board\n", last, rows, cols);
}
