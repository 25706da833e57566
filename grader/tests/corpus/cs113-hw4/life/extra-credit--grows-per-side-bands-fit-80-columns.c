#include "genlib.h"
typedef struct { int h, w, t; char *p; } lifeBoardT;
char Peek(lifeBoardT b, int r, int c) { return r < 0 || c < 0 || r >= b.h || c >= b.w ? '.' : b.p[r * b.w + c]; }
char Fate(lifeBoardT b, int r, int c) {
    int i, n = 0; char me = Peek(b, r, c), x;
    for (i = 0; i < 9; i++) { x = Peek(b, r + i / 3 - 1, c + i % 3 - 1); if (i != 4 && (x == 'o' || x == 'O')) n++; }
    if (n == 2) return me;
    return (me == 'O' || me == ':' ? ":O" : ".o")[n == 3];
}
lifeBoardT Next(lifeBoardT b) {
    int up = 0, down = 0, left = 0, right = 0, i; lifeBoardT z;
    for (i = 0; i < b.w; i++) { up |= Fate(b, -1, i) == 'o'; down |= Fate(b, b.h, i) == 'o'; }
    for (i = 0; i < b.h; i++) { left |= Fate(b, i, -1) == 'o'; right |= Fate(b, i, b.w) == 'o'; }
    z.h = b.h + up + down; z.w = b.w + left + right; z.t = b.t + 1; z.p = GetBlock(z.h * z.w);
    for (i = 0; i < z.h * z.w; i++) z.p[i] = Fate(b, i / z.w - up, i % z.w - left);
    return z;
}
int Room(lifeBoardT b) { return (b.w < 8 ? 8 : b.w) + 3; }
int main(int argc, string argv[]) {
    lifeBoardT b, *list; int T, D, n = 0, i, j, k, r, used; FILE *f = fopen(argv[1], "r");
    fscanf(f, "%d %d %d %d", &b.h, &b.w, &T, &D); b.t = 0; b.p = GetBlock(b.h * b.w);
    for (i = 0; i < b.h * b.w; i++) fscanf(f, " %c", b.p + i);
    list = NewArray(T + 1, lifeBoardT);
    for (; b.t <= T; b = Next(b)) if (b.t < (D + 1) / 2 || b.t > T - D / 2) list[n++] = b;
    for (i = 0; i < n; i = j) {
        for (used = Room(list[i]), j = i + 1; j < n && (used += Room(list[j])) <= 80; j++);
        for (k = i; k < j; k++) printf("t = %-*d", Room(list[k]) - 4, list[k].t);
        for (r = 0; r < list[j - 1].h; r++) {
            printf("\n");
            for (k = i; k < j; k++) printf("%-*.*s", Room(list[k]), r < list[k].h ? list[k].w : 0, r < list[k].h ? list[k].p + r * list[k].w : "");
        }
        printf("\n\n");
    }
    return 0;
}
