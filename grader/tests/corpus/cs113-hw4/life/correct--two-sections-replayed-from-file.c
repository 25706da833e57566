/*
 * Sample Student, CS 113
 * BoardAt() starts over from the file every time. Slow, but easy to follow.
 */
#include <string.h>
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

typedef struct { int r, c, last, show; string text; } *gameT;

gameT Load(string name)
{
    gameT g = New(gameT);
    FILE *f = fopen(name, "r");
    int i;

    if (f == NULL) Error("%s: not found", name);
    sscanf(ReadLine(f), "%d %d", &g->r, &g->c);
    sscanf(ReadLine(f), "%d %d", &g->last, &g->show);
    g->text = (string) GetBlock(g->r * g->c + 1);
    for (i = 0; i < g->r; i++) strncpy(g->text + i * g->c, ReadLine(f), g->c);
    g->text[g->r * g->c] = '\0';
    fclose(f);
    return (g);
}

void Step(gameT g)
{
    string old = ConvertToLowerCase(g->text);
    int p, y, x, n;

    for (p = 0; old[p]; p++) {
        n = -(old[p] == 'o');
        for (y = p / g->c - 1; y < p / g->c + 2; y++)
            for (x = p % g->c - 1; x < p % g->c + 2; x++)
                if (y > -1 && x > -1 && y < g->r && x < g->c) n += old[y * g->c + x] == 'o';
        switch (g->text[p]) {
          case '.': if (n == 3) g->text[p] = 'o'; break;
          case ':': if (n == 3) g->text[p] = 'O'; break;
          case 'o': if (n / 2 != 1) g->text[p] = '.'; break;
          case 'O': if (n / 2 != 1) g->text[p] = ':'; break;
        }
    }
    FreeBlock(old);
}

void BoardAt(string name, int t)
{
    gameT g = Load(name);
    int i;

    for (i = 0; i < t; i++) Step(g);
    printf("\nBoard after %d round%s:\n", t, t == 1 ? "" : "s");
    for (i = 0; i < g->r; i++) printf("%s\n", SubString(g->text, i * g->c, (i + 1) * g->c - 1));
}

int main(int argc, string argv[])
{
    gameT g;
    int t, a, b;

    if (argc != 2) Error("one file name, please");
    g = Load(argv[1]);
    if (g->show > g->last + 1) g->show = g->last + 1;
    b = g->show / 2;
    a = g->show - b;
    printf("===== The first %d boards =====\n", a);
    for (t = 0; t < a; t++) BoardAt(argv[1], t);
    printf("\n===== The last %d boards =====\n", b);
    for (t = g->last - b + 1; t <= g->last; t++) BoardAt(argv[1], t);
    return (0);
}
