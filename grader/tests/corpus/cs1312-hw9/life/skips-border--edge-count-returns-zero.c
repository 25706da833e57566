/* Sample Student -- pledged -- I got help from the instructor in office hours. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

long side;

int living_near(const bool *p, long r, long c)
{
    /* this fixed my segfault */
    if (r - 1 < 0 || c - 1 < 0 || r + 1 >= side || c + 1 >= side)
        return 0;
    p += r * side + c;
    return p[-side - 1] + p[-side] + p[1 - side] + p[-1] + p[1] + p[side - 1] + p[side] + p[side + 1];
}

int main(int argc, char *argv[])
{
    if (argc != 3) return 2;
    FILE *src = fopen(argv[1], "r");
    if (src == NULL) return 1;
    fscanf(src, "%ld", &side);
    bool *cur = malloc(side * side);
    for (long i = 0; i < side * side; i++) {
        char w[2];
        fscanf(src, "%1s", w);
        cur[i] = w[0] == '1';
    }
    for (long step = 0, last = atol(argv[2]); step <= last; step++) {
        if (step == 0) printf("Initial board:\n");
        else printf("Board after step %ld:\n", step);
        bool *upd = malloc(side * side);
        for (long r = 0; r < side; r++) {
            for (long c = 0; c < side; c++) {
                int k = living_near(cur, r, c);
                upd[r * side + c] = k == 3 || (k == 2 && cur[r * side + c]);
                printf("%s ", cur[r * side + c] ? "1" : ".");
            }
            printf("\n");
        }
        printf("\n");
        free(cur);
        cur = upd;
    }
    return 0;
}
