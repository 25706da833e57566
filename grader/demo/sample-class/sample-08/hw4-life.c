/* Sample Student 8 */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum { DEAD, ALIVE } state;
typedef struct { state now, then; int is_home; } cell;
typedef struct { int nrows, ncols; cell **at; } lifeBoardT;

static void grab(void **where, size_t bytes)
{
    *where = malloc(bytes);
    assert(*where != NULL);
    memset(*where, 0, bytes);
}

static void make_grid(cell ***out, int nrows, int ncols)
{
    void *index, *store;
    grab(&index, nrows * sizeof(cell *));
    grab(&store, nrows * ncols * sizeof(cell));
    *out = index;
    for (int i = 0; i < nrows; i++) (*out)[i] = (cell *)store + i * ncols;
}

#define ALL(b) for (int i = 0; i < (b)->nrows; i++) for (int j = 0; j < (b)->ncols; j++)

static int was(const lifeBoardT *b, int i, int j)
{
    return (unsigned)i < b->nrows && (unsigned)j < b->ncols && b->at[i][j].then == ALIVE;
}

static void update(lifeBoardT *b)
{
    ALL(b) b->at[i][j].then = b->at[i][j].now;
    ALL(b) switch (was(b,i-1,j-1) + was(b,i-1,j) + was(b,i-1,j+1) + was(b,i,j-1) +
                   was(b,i,j+1) + was(b,i+1,j-1) + was(b,i+1,j) + was(b,i+1,j+1)) {
        case 2: break;
        case 3: b->at[i][j].now = ALIVE; break;
        default: b->at[i][j].now = DEAD;
    }
}

int main(int argc, char *argv[])
{
    lifeBoardT board, *b = &board;
    int sim, disp;
    char ch;
    FILE *fp = fopen(argv[1], "r");
    assert(fp);
    fscanf(fp, "%d %d %d %d", &b->nrows, &b->ncols, &sim, &disp);
    make_grid(&b->at, b->nrows, b->ncols);
    ALL(b) {
        fscanf(fp, " %c", &ch);
        b->at[i][j].now = strchr("oO", ch) ? ALIVE : DEAD;
        b->at[i][j].is_home = strchr(":O", ch) != NULL;
    }
    puts("Key: o = alive, . = dead, O and : = home base\n");
    for (int t = 0; t <= sim; t++, update(b)) {
        /* like the example in the assignment, 9 9 gives t = 0 to 8 */
        int visible = disp >= sim ? t < disp : t < disp - disp / 2 || t > sim - disp / 2;
        if (!visible) continue;
        printf("Board #%d [%dx%d]\n", t, b->nrows, b->ncols);
        ALL(b) {
            cell c = b->at[i][j];
            printf("%c%s", c.is_home ? (c.now ? 'O' : ':') : (c.now ? 'o' : '.'), j + 1 == b->ncols ? "\n" : "");
        }
        puts("\n");
    }
    return 0;
}
