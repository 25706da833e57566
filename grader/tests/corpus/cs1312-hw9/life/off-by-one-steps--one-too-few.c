/* Sample Student 42. Pledged. I provided help to Sample Student 43 on this assignment. */
#include <stdio.h>
#include <stdlib.h>

struct board { int n; char c[302][302]; };
struct board game;

struct board tick(struct board *p)
{
        static struct board q;
        int i, j, a, b, s;
        q.n = p->n;
        for (i = 1; i <= p->n; i++)
                for (j = 1; j <= p->n; j++) {
                        s = 0;
                        for (a = -1; a <= 1; a++)
                                for (b = -1; b <= 1; b++)
                                        if ((a || b) && p->c[i + a][j + b] == '1') s++;
                        q.c[i][j] = s == 3 ? '1' : s == 2 ? p->c[i][j] : '.';
                }
        return q;
}

void put(struct board *p)
{
        int i, j;
        for (i = 1; i <= p->n; i++) {
                for (j = 1; j <= p->n; j++) printf(p->c[i][j] == '1' ? "1 " : ". ");
                printf("\n");
        }
        printf("\n");
}

int main(int argc, char *argv[])
{
        int i, j, steps = atoi(argv[2]);
        FILE *f = fopen(argv[1], "r");
        fscanf(f, "%d", &game.n);
        for (i = 1; i <= game.n; i++)
                for (j = 1; j <= game.n; j++) fscanf(f, " %c", &game.c[i][j]);
        printf("Initial board:\n");
        put(&game);
        for (i = 1; i < steps; i++) {
                game = tick(&game);
                printf("Board after step %d:\n", i);
                put(&game);
        }
        return 0;
}
