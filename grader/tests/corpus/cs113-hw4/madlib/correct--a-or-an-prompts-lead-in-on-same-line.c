#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct piece { char text[512]; struct piece *next; } *head, **tail = &head;
char *add(void) { *tail = calloc(1, sizeof **tail); char *t = (*tail)->text; tail = &(*tail)->next; return t; }
void ask(char *to) { fflush(stdout); if (fgets(to, 512, stdin)) to[strcspn(to, "\r\n")] = '\0'; }
int main(void) {
    char file[512], line[512];
    printf("File (for example story.txt): "); ask(file);
    FILE *f = fopen(file, "r");
    if (!f) { perror(file); return 1; }
    while (fgets(line, sizeof line, f)) {
        char *p = line, *open, *close;
        while ((open = strchr(p, '<')) && (close = strchr(open, '>'))) {
            *open++ = *close = '\0';
            strcpy(add(), p);
            printf("Enter %s '%s', please: ", strchr("aeiou", *open) ? "an" : "a", open);
            ask(add());
            p = close + 1;
        }
        strcpy(add(), p);
    }
    printf("\nHere is %s with your words: ", file);
    for (; head; head = head->next) fputs(head->text, stdout);
    printf("\nThanks for playing!\n");
}
