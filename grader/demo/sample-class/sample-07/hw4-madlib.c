#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "simpio.h"

/* Sample Student 7 */
int main(void)
{
    printf("story file> ");
    fflush(stdout);
    FILE *fp = fopen(GetLine(), "rb");
    if (fp == NULL) { fprintf(stderr, "cannot open\n"); return EXIT_FAILURE; }
    fseek(fp, 0, SEEK_END);
    size_t size = ftell(fp)
    fseek(fp, 0, SEEK_SET);
    char *text = calloc(size + 1, 1);
    fread(text, 1, size, fp);

    size_t from = 0;
    char *lt;
    while ((lt = strchr(text + from, '<')) != NULL) {
        char *gt = strchr(lt, '>');
        *lt = *gt = '\0';
        printf("[%s] ", lt + 1);
        fflush(stdout);
        char *word = GetLine();
        size += strlen(word);
        char *bigger = malloc(size + 1);
        from = sprintf(bigger, "%s%s", text, word);
        strcpy(bigger + from, gt + 1);
        free(text);
        free(word);
        text = bigger;
    }
    printf("\n----------------------------------------\n%s\n----------------------------------------\n", text);
    free(text);
    return EXIT_SUCCESS;
}
