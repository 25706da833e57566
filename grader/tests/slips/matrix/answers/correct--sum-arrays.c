#include <stdio.h>
#define MAX 10

int main(void) {
    int row[MAX] = {0}, col[MAX] = {0};
    int r, c, x, total = 0;
    scanf("%d %d", &r, &c);
    for (int i = 0; i < r; i++) {
        for (int j = 0; j < c; j++) {
            scanf("%d", &x);
            row[i] += x;
            col[j] += x;
            total += x;
        }
    }
    for (int i = 0; i < r; i++)
        printf("Row %d: %d\n", i + 1, row[i]);
    for (int j = 0; j < c; j++)
        printf("Column %d: %d\n", j + 1, col[j]);
    printf("Total: %d\n", total);
    return 0;
}
