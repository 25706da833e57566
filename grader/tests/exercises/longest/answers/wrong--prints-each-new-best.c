#include <stdio.h>
#include <string.h>

int main(void)
{
    char line[256];
    size_t best = 0;
    puts("Input a line");
    fgets(line, sizeof line, stdin);
    for (char *w = strtok(line, " \n"); w; w = strtok(NULL, " \n")) {
        if (strlen(w) > best) {
            best = strlen(w);
            printf("Longest word: %s\n", w);
        }
    }
    return 0;
}
