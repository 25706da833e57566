// Random life, by Sample Student 79
//
// I pledge that I have abided by the Academic Honor Code.
// Sample Student 80 and I talked through the neighbor counting together.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct options { long size, seed, steps; double fraction; int print; } opt;
char sheet[2][1000][1000];

int isLive(int p, int r, int c) { return r >= 0 && c >= 0 && sheet[p][r][c] == '1'; }

char decide(long t, int r, int c) {
    if (t == 0) return rand() / (RAND_MAX * 1.0) < opt.fraction ? '1' : '.';
    int p = (t - 1) % 2, n = 0;
    for (int a = -1; a <= 1; a++)
        for (int b = -1; b <= 1; b++) n += (a || b) && isLive(p, r + a, c + b);
    return n == 2 ? sheet[p][r][c] : n == 3 ? '1' : '.';
}

int main(int argc, char *argv[]) {
    if (argc != 5 && argc != 6) { puts("size seed fraction steps [print]"); return 1; }
    opt = (struct options){atol(argv[1]), atol(argv[2]), atol(argv[4]), atof(argv[3]), argc == 6 && !strcmp(argv[5], "print")};
    srand(opt.seed);
    for (long t = 0; t <= opt.steps; t++) {
        double total = 0;
        for (int r = 0; r < opt.size; r++)
            for (int c = 0; c < opt.size; c++)
                if ((sheet[t % 2][r][c] = decide(t, r, c)) == '1') total++;
        printf("%.0f live cells ", total);
        printf(t ? "after step %ld" : "at start", t);
        printf(" (fraction %f)\n", total / (opt.size * opt.size));
        if (!opt.print) continue;
        printf(t ? "Board after step %ld:\n" : "Initial board:\n", t);
        for (int r = 0; r < opt.size; r++, puts(""))
            for (int c = 0; c < opt.size; c++) printf("%c ", sheet[t % 2][r][c]);
        puts("");
    }
    puts("");
}
