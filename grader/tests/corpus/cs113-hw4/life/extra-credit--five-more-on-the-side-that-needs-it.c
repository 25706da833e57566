// Sample Student 59
#include <stdio.h>
#include <stdlib.h>
#define CHUNK 5

int H, W, homeY, homeX, hasHome;
int **G;

int **fresh(int h, int w) {
    int **g = malloc(sizeof(int *) * h);
    while (h-- > 0) g[h] = calloc(w, sizeof(int));
    return g;
}

void replace(int **g) {
    for (int y = 0; y < H; y++) free(G[y]);
    free(G);
    G = g;
}

void makeRoom(void) {
    int up = 0, down = 0, left = 0, right = 0;
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) {
            if (!G[y][x]) continue;
            if (y < 2) up = CHUNK;
            if (x < 2) left = CHUNK;
            if (y > H - 3) down = CHUNK;
            if (x > W - 3) right = CHUNK;
        }
    int **g = fresh(H + up + down, W + left + right);
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) g[y + up][x + left] = G[y][x];
    replace(g);
    H += up + down; W += left + right; homeY += up; homeX += left;
}

int main(int argc, char **argv) {
    FILE *f = fopen(argv[1], "r");
    int gens, views;
    fscanf(f, "%d %d %d %d", &H, &W, &gens, &views);
    G = fresh(H, W);
    for (int k = 0; k < H * W; k++) {
        char c;
        fscanf(f, " %c", &c);
        G[k / W][k % W] = c == 'o' || c == 'O';
        if (c == ':' || c == 'O') { hasHome = 1; homeY = k / W; homeX = k % W; }
    }
    for (int gen = 0; gen <= gens; gen++) {
        if (gen < views / 2 || gen > gens - (views - views / 2)) {
            printf("Generation %d, now %d rows by %d columns\n", gen, H, W);
            for (int y = 0; y < H; y++)
                for (int x = 0; x < W; x++)
                    printf("%c%c", (hasHome && y == homeY && x == homeX ? ":O" : ".o")[G[y][x]], x == W - 1 ? '\n' : ' ');
            printf("\n");
        }
        makeRoom();
        int **g = fresh(H, W);
        for (int y = 1; y < H - 1; y++)
            for (int x = 1; x < W - 1; x++) {
                int *a = G[y - 1] + x, *b = G[y] + x, *c = G[y + 1] + x;
                int n = a[-1] + a[0] + a[1] + b[-1] + b[1] + c[-1] + c[0] + c[1];
                g[y][x] = n == 3 || (n == 2 && *b);
            }
        replace(g);
    }
}
