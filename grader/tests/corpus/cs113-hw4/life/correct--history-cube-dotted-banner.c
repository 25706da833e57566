/* Sample Student. Every round is stored, then the wanted ones get printed. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char *argv[])
{
    int R, C, rounds, display, homeR = -1, homeC = -1;
    FILE *input;

    if (argc != 2) { printf("Give the file name.\n"); return 1; }
    printf("Loading %s ...\n", argv[1]);
    if ((input = fopen(argv[1], "r")) == NULL) return 1;
    fscanf(input, "%d %d %d %d", &R, &C, &rounds, &display);
    printf("Simulating %d rounds, displaying %d.\n", rounds, display);

    char (*past)[R + 2][C + 2] = calloc(rounds + 1, sizeof *past);
    char line[C + 2];
    for (int r = 1; r <= R; r++) {
        fscanf(input, "%s", line);
        for (int c = 1; c <= C; c++) {
            char ch = line[c - 1];
            if (ch == 'o' || ch == 'O') past[0][r][c] = 1;
            if (ch == ':' || ch == 'O') { homeR = r; homeC = c; }
        }
    }
    if (homeR > 0) printf("Home base is at row %d, column %d.\n", homeR, homeC);

    for (int t = 0; t < rounds; t++)
        for (int r = 1; r <= R; r++)
            for (int c = 1; c <= C; c++) {
                int sum = 0;
                for (int k = -1; k <= 1; k++)
                    sum += past[t][r + k][c - 1] + past[t][r + k][c] + past[t][r + k][c + 1];
                past[t + 1][r][c] = sum == 3 || (sum == 4 && past[t][r][c]);
            }

    for (int t = 0; t <= rounds; t++) {
        if (display <= rounds && 2 * t >= display && t <= rounds - display / 2) continue;
        printf("\n...... ROUND %d%s ......\n\n", t, t == 0 ? " (start)" : t == rounds ? " (final)" : "");
        for (int r = 1; r <= R; r++) {
            for (int c = 1; c <= C; c++) {
                if (r == homeR && c == homeC) printf(past[t][r][c] ? "O " : ": ");
                else printf(past[t][r][c] ? "o " : ". ");
            }
            printf("\n");
        }
    }
    printf("\nDone.\n");
    free(past);
    return 0;
}
