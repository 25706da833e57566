/* Sample Student 47 */
#include <stdio.h>
#include <string.h>
char story[100000];
void clearInput(void) { int c; while ((c = getchar()) != '\n' && c != EOF); }
int main() {
    char name[200], word[100], kind[200]; int c, n = 0;
    printf("Enter file: "); scanf("%s", name); clearInput();
    FILE *f = fopen(name, "r");
    while ((c = fgetc(f)) != EOF) {
        if (c != '<') { story[n++] = c; continue; }
        fscanf(f, "%[^>]>", kind);
        printf("I need a %s! ", kind);
        scanf("%s", word); clearInput();
        n += sprintf(story + n, "%s", word);
    }
    printf("\n-----\n%s\n-----\n", story);
}
