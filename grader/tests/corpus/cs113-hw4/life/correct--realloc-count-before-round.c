// Sample Student 57
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct { bool *data; int used, room; } vec;

void push(vec *v, bool x) {
    if (v->used == v->room) v->data = realloc(v->data, (v->room = 2 * v->room + 1) * sizeof(bool));
    v->data[v->used++] = x;
}

int main(int argc, char *argv[]) {
    struct { int rows, cols, rounds, prints; } cfg;
    FILE *fh = fopen(argv[argc - 1], "r");
    if (!fh || fscanf(fh, "%d %d %d %d", &cfg.rows, &cfg.cols, &cfg.rounds, &cfg.prints) != 4) return 1;
    vec life = {0};
    int origin = -1, printed = 0;
    for (char c; fscanf(fh, " %c", &c) == 1;) {
        if (c == 'O' || c == ':') origin = life.used;
        push(&life, c == 'O' || c == 'o');
    }
    for (int t = 0; t <= cfg.rounds; t++) {
        bool show = printed < cfg.prints / 2 || cfg.rounds - t < cfg.prints - printed;
        if (show) printf("Picture %d: generation %d\n------------------------\n", ++printed, t);
        vec after = {0};
        for (int i = 0; i < life.used; i++) {
            int col = i % cfg.cols, n = 0;
            for (int j = i - cfg.cols; j <= i + cfg.cols; j += cfg.cols) {
                if (j < 0 || j >= life.used) continue;
                n += (col > 0 && life.data[j - 1]) + (j != i && life.data[j]) + (col + 1 < cfg.cols && life.data[j + 1]);
            }
            push(&after, n == 3 || (life.data[i] && n == 2));
            if (show) putchar(life.data[i] ? (i == origin ? 'O' : 'o') : (i == origin ? ':' : '.'));
            if (show && col + 1 == cfg.cols) putchar('\n');
        }
        if (show) puts("------------------------\n");
        free(life.data);
        life = after;
    }
    puts("Goodbye!");
}
