#include "genlib.h"
typedef enum { Dead, Live } stateT;
typedef struct { int rows, cols, base; stateT *data; } lifeBoardT;
void *Grab(int count, int size) { void *p = calloc(count, size); if (!p) Error("out of memory"); return p; }
stateT Get(lifeBoardT *b, unsigned r, unsigned c) { return r < b->rows && c < b->cols ? b->data[r * b->cols + c] : Dead; }
void Play(lifeBoardT *b, int t, int last, int half) {
    static int dr[] = {-1,-1,-1,0,0,1,1,1}, dc[] = {-1,0,1,-1,1,-1,0,1};
    int size = b->rows * b->cols, i, k, n = 0; stateT *next;
    if (t < half || t > last - half) {
        printf("Generation\t%d\n------------------\n", t);
        for (i = 0; i < size; i++) {
            n += b->data[i];
            printf("%c\t", i == b->base ? ":O"[b->data[i]] : ".o"[b->data[i]]);
            if ((i + 1) % b->cols == 0) printf("\n");
        }
        printf("Population: %d\n", n);
    }
    if (t == last) return;
    next = Grab(size, sizeof(stateT));
    for (i = 0; i < size; i++) {
        for (n = k = 0; k < 8; k++) n += Get(b, i / b->cols + dr[k], i % b->cols + dc[k]);
        next[i] = n == 2 ? b->data[i] : n == 3 ? Live : Dead;
    }
    free(b->data); b->data = next;
    Play(b, t + 1, last, half);
}
int main(int argc, string argv[]) {
    lifeBoardT b; int last, shown, i; char c; FILE *in = fopen(argv[1], "r");
    fscanf(in, "%d %d %d %d", &b.rows, &b.cols, &last, &shown);
    b.data = Grab(b.rows * b.cols, sizeof(stateT)); b.base = -1;
    for (i = 0; i < b.rows * b.cols && fscanf(in, " %c", &c) == 1; i++) {
        if (c == 'o' || c == 'O') b.data[i] = Live;
        if (c == ':' || c == 'O') b.base = i;
    }
    Play(&b, 0, last, (shown + 1) / 2);
    return 0;
}
