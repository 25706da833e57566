#include <stdio.h>
#include <string.h>

int main(void)
{
    char line[512];
    const char *best = "";
    printf("Type a sentence: ");
    fgets(line, sizeof line, stdin);
    for (char *w = strtok(line, " \n"); w != NULL; w = strtok(NULL, " \n"))
        if (strlen(w) > strlen(best))
            best = w;
    printf("The longest word is \"%s\".\n", best);
    return 0;
}
