// Sample Student 54
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int lines, len;
static char *text, *copy;   // each line ends in '\0'
#define AT(s, y, x) (s)[(y) * (len + 1) + (x)]

// leaves off the empty lines and columns at the outside
static void trimmed(void) {
    int y0 = 0, y1 = lines - 1, x0 = len - 1, x1 = 0;
    while (y0 < y1 && !strpbrk(&AT(text, y0, 0), "oO:")) y0++;
    while (y1 > y0 && !strpbrk(&AT(text, y1, 0), "oO:")) y1--;
    for (int y = y0; y <= y1; y++)
        for (int x = 0; x < len; x++)
            if (AT(text, y, x) != '.') { x0 = x < x0 ? x : x0; x1 = x > x1 ? x : x1; }
    if (x1 < x0) x1 = x0;
    for (int y = y0; y <= y1; y++) printf("    %.*s\n", x1 - x0 + 1, &AT(text, y, x0));
}

static int on(int y, int x) { return y >= 0 && y < lines && x >= 0 && (AT(copy, y, x) | 32) == 'o'; }

int main(int argc, char **argv) {
    int steps, frames;
    if (argc < 2 || !freopen(argv[1], "r", stdin)) return 1;
    scanf("%d %d %d %d", &lines, &len, &steps, &frames);
    text = malloc(lines * (len + 1));
    copy = malloc(lines * (len + 1));
    for (int y = 0; y < lines; y++) scanf("%s", &AT(text, y, 0));
    for (int s = 0; s <= steps; s++) {
        if (s < frames / 2 || s >= steps + 1 - (frames + 1) / 2) {
            printf("After %d step%s:\n", s, s == 1 ? "" : "s");
            trimmed();
        }
        memcpy(copy, text, lines * (len + 1));
        for (int y = 0; y < lines; y++)
            for (int x = 0; x < len; x++) {
                int n = -on(y, x), base = strchr("O:", AT(copy, y, x)) != NULL;
                for (int d = -1; d <= 1; d++) n += on(y - 1, x + d) + on(y, x + d) + on(y + 1, x + d);
                AT(text, y, x) = n == 3 || (n == 2 && on(y, x)) ? "oO"[base] : ".:"[base];
            }
    }
    return 0;
}
