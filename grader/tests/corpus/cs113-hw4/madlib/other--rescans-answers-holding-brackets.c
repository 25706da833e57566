// Sample Student. Keep replacing the leftmost blank until none are left.
#include <stdio.h>
#include <string.h>
#include "simpio.h"

static char buf[200000];

int main(void)
{
    printf("Madlib file: ");
    FILE *f = fopen(GetLine(), "r");
    if (f == NULL) Error("I could not open it");
    fread(buf, 1, 100000, f);

    char *l, *r;
    while ((l = strchr(buf, '<')) && (r = strchr(l, '>'))) {
        *r = '\0';
        printf("Word needed (%s): ", l + 1);
        char *w = GetLine();
        if (w == NULL) w = "";
        memmove(l + strlen(w), r + 1, strlen(r + 1) + 1);
        memcpy(l, w, strlen(w));
    }
    printf("\n=== STORY ===\n%s\n", buf);
    return 0;
}
