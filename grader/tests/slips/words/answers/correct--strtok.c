#include <stdio.h>
#include <string.h>

int main(void) {
    char line[256], best[256] = "";
    int lines = 0, words = 0;
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        if (strcmp(line, "END") == 0)
            break;
        lines++;
        for (char *w = strtok(line, " "); w != NULL; w = strtok(NULL, " ")) {
            words++;
            if (strlen(w) > strlen(best))
                strcpy(best, w);
        }
    }
    printf("Lines: %d\nWords: %d\n", lines, words);
    printf("Longest: %s\n", words ? best : "-");
    return 0;
}
