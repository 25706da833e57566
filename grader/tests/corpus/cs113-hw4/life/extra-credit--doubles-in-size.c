/* Sample Student 60. Same trick as GetDynamicIntegerArray: when it is full, double it. */
#include <string.h>
#include "genlib.h"

static char *area;
static int tall, wide;

#define CELL(r, c) area[(r) * wide + (c)]
#define ON(r, c) ((r) >= 0 && (r) < tall && (c) >= 0 && (c) < wide && (CELL(r, c) == 'o' || CELL(r, c) == 'O'))

static void Double(void)
{
    int dr = (tall + 1) / 2, dc = (wide + 1) / 2, w = wide + 2 * dc, r;
    char *big = NewArray((tall + 2 * dr) * w, char);

    memset(big, '.', (tall + 2 * dr) * w);
    for (r = 0; r < tall; r++) memcpy(big + (r + dr) * w + dc, &CELL(r, 0), wide);
    FreeBlock(area);
    area = big;
    tall += 2 * dr;
    wide = w;
}

static void Tick(void)
{
    int r, c, i, j, n, full = FALSE;
    char *out;

    for (r = 0; r < tall; r++)
        for (c = 0; c < wide; c++)
            if (ON(r, c) && (!r || !c || r == tall - 1 || c == wide - 1)) full = TRUE;
    if (full) Double();
    out = NewArray(tall * wide, char);
    for (r = 0; r < tall; r++)
        for (c = 0; c < wide; c++) {
            n = ON(r, c) ? -1 : 0;
            for (i = r - 1; i < r + 2; i++)
                for (j = c - 1; j < c + 2; j++) n += ON(i, j);
            if (n == 2) out[r * wide + c] = CELL(r, c);
            else if (strchr(":O", CELL(r, c))) out[r * wide + c] = n == 3 ? 'O' : ':';
            else out[r * wide + c] = n == 3 ? 'o' : '.';
        }
    FreeBlock(area);
    area = out;
}

main(int argc, string argv[])
{
    int day, days, reports, r;
    stream in = fopen(argv[1], "r");

    if (in == NULL) Error("Can't read %s", argv[1]);
    fscanf(in, "%d%d%d%d", &tall, &wide, &days, &reports);
    area = NewArray(tall * wide + 1, char);
    for (r = 0; r < tall; r++) fscanf(in, "%s", &CELL(r, 0));
    printf("THE GAME OF LIFE\n================\n");
    for (day = 0; day <= days; day++) {
        if (day) Tick();
        if (day * 2 < reports || (days - day) * 2 < reports) {
            printf("\nDay %d.\n", day);
            for (r = 0; r < tall; r++) { fwrite(&CELL(r, 0), 1, wide, stdout); putchar('\n'); }
        }
    }
}
