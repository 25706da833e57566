/* Sample Student 7.  The board is kept as an array of strings. */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

typedef struct { int height, width; string *row; } *lifeBoardT;

static lifeBoardT NewBoard(int height, int width)
{
    lifeBoardT b = New(lifeBoardT);
    b->height = height;
    b->width = width;
    b->row = NewArray(height, string);
    while (height--) {
        b->row[height] = NewArray(width + 1, char);
        b->row[height][width] = '\0';
    }
    return b;
}

static int Living(string s)
{
    return *s == '\0' ? 0 : (*s == 'o' || *s == 'O') + Living(s + 1);
}

static lifeBoardT Successor(lifeBoardT b)
{
    lifeBoardT s = NewBoard(b->height, b->width);
    int i, j, n, me;
    string pair;

    for (i = 0; i < b->height; i++)
        for (j = 0; j < b->width; j++) {
            me = Living(CharToString(b->row[i][j]));
            n = Living(SubString(b->row[i], j - 1, j + 1)) - me;
            if (i > 0) n += Living(SubString(b->row[i - 1], j - 1, j + 1));
            if (i + 1 < b->height) n += Living(SubString(b->row[i + 1], j - 1, j + 1));
            pair = (b->row[i][j] == 'O' || b->row[i][j] == ':') ? ":O" : ".o";
            s->row[i][j] = pair[n == 3 || (me && n == 2)];
        }
    return s;
}

main(int argc, string argv[])
{
    int height, width, rounds, wanted, t, i, j, population;
    lifeBoardT b;
    stream f;

    if (argc != 2 || (f = fopen(argv[1], "r")) == NULL) Error("Give me a game file");
    fscanf(f, "%d %d\n%d %d\n", &height, &width, &rounds, &wanted);
    b = NewBoard(height, width);
    for (i = 0; i < height; i++) {
        string text = ReadLine(f);
        for (j = 0; j < width; j++) b->row[i][j] = IthChar(text, j);
    }
    for (t = 0; t <= rounds; t++, b = Successor(b)) {
        if (wanted <= rounds && t >= wanted / 2 && t <= rounds - wanted / 2) continue;
        for (i = population = 0; i < height; i++) population += Living(b->row[i]);
        printf("Time %d (population %d):\n", t, population);
        for (i = 0; i < height; i++) printf("%s\n", b->row[i]);
        printf("====================\n");
    }
}
