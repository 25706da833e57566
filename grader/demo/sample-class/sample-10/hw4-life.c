// Sample Student 10
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LIVE(ch) ((ch) == 'o' || (ch) == 'O')

int main(int argc, char *argv[])
{
    int m, n, iterations, outputs;
    FILE *txt = fopen(argv[1], "r");
    if (!txt) { perror("fopen"); exit(1); }
    fscanf(txt, "%d %d %d %d", &m, &n, &iterations, &outputs);
    char (*dish)[n + 2] = calloc(m + 2, n + 2), (*prev)[n + 2] = malloc((m + 2) * (n + 2));
    for (int i = 1; i <= m; i++) fscanf(txt, "%s", &dish[i][1]);

    int it = 0, head = outputs / 2, tail = iterations + 1 - (outputs - head);
    do {
        if (it < head || it >= tail) {
            printf("### Iteration %d ###\n", it);
            for (int i = 1; i <= m; i++)
                for (int j = 1; j <= n; j++) printf("%c%c", dish[i][j], j < n ? ' ' : '\n');
        }
        memcpy(prev, dish, (m + 2) * (n + 2));
        for (int i = 1; i <= m; i++)
            for (int j = 1; j <= n; j++) {
                int adj = LIVE(prev[i][j - 1]) + LIVE(prev[i][j + 1]);
                for (int k = j - 1; k <= j + 1; k++) adj += LIVE(prev[i - 1][k]) + LIVE(prev[i + 1][k]);
                dish[i][j] = adj == 3 || (adj == 2 && LIVE(prev[i][j])) ? 'o' : '.';
            }
    } while (it++ < iterations);
    puts("### End ###");
    return 0;
}
