// Sample Student. Boards come out two at a time.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int nr, nc;
int before(int i, int n) { return i == 0 ? n - 1 : i - 1; }   // stay inside the array
int after(int i, int n) { return i == n - 1 ? 0 : i + 1; }
int on(char *b, int r, int c) { return b[r * nc + c] == 'o' || b[r * nc + c] == 'O'; }

char *following(char *b) {
    char *o = malloc(nr * nc);
    for (int r = 0; r < nr; r++)
        for (int c = 0; c < nc; c++) {
            int u = before(r, nr), d = after(r, nr), l = before(c, nc), g = after(c, nc);
            int n = on(b,u,l) + on(b,u,c) + on(b,u,g) + on(b,r,l) + on(b,r,g) + on(b,d,l) + on(b,d,c) + on(b,d,g);
            int lives = n == 3 || (n == 2 && on(b, r, c));
            char was = b[r * nc + c];
            o[r * nc + c] = was == 'O' || was == ':' ? ":O"[lives] : ".o"[lives];
        }
    return o;
}

void pair(char *a, int ta, char *b, int tb) {
    int w = nc < 8 ? 8 : nc;
    printf("t=%-*d", w - 2, ta);
    if (b) printf("\tt=%d", tb);
    puts("");
    for (int r = 0; r < nr; r++) {
        printf("%-*.*s", w, nc, a + r * nc);
        if (b) printf("\t%.*s", nc, b + r * nc);
        puts("");
    }
    puts("");
}

int main(int argc, char **argv) {
    FILE *f = fopen(argv[1], "r");
    int T, D, heldT = 0;
    if (!f) return 1;
    fscanf(f, "%d %d %d %d", &nr, &nc, &T, &D);
    char *b = malloc(nr * nc), *held = NULL;
    for (int i = 0; i < nr * nc; i++) fscanf(f, " %c", &b[i]);
    for (int t = 0; t <= T; t++, b = following(b)) {
        if (t >= (D + 1) / 2 && t <= T - D / 2) continue;
        if (held) { pair(held, heldT, b, t); held = NULL; }
        else { held = b; heldT = t; }
    }
    if (held) pair(held, heldT, NULL, 0);
}
