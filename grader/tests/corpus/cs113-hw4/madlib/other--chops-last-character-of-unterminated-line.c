/* Sample Student 53 */
#include <stdio.h>
#include <string.h>
char out[50000];
char *readln(char *s, FILE *f) { if (!fgets(s, 400, f)) return NULL; s[strlen(s) - 1] = 0; return s; }
int main(void) {
    char s[400], w[400], *o = out, *e; FILE *f;
    printf("Input file: ");
    f = fopen(readln(s, stdin), "r");
    while (readln(s, f)) {
        for (char *p = s; *p; p++) {
            if (*p == '<' && (e = strchr(p, '>'))) { *e = 0; printf("  %s: ", p + 1); o = stpcpy(o, readln(w, stdin)); p = e; }
            else *o++ = *p;
        }
        *o++ = '\n';
    }
    printf("\n%s", out);
}
