/* Sample Student 5 */
#include <stdio.h>
#include <string.h>

char story[100000];

void ReadWord(char *w)
{
    int c;
    scanf("%199s", w);
    while ((c = getchar()) != '\n' && c != EOF)
        ;
}

int main(void)
{
    char word[200], type[200];
    int c, n = 0;
    FILE *fp;

    printf("What file? ");
    ReadWord(word);
    fp = fopen(word, "r");
    if (fp == NULL) { printf("Bad file\n"); return 1; }
    while ((c = fgetc(fp)) != EOF) {
        if (c == '<') {
            fscanf(fp, "%199[^>]", type);
            fgetc(fp);
            printf("Enter a %s: ", type);
            ReadWord(word);
            strcpy(story + n, word);
            n += strlen(word);
        } else
            story[n++] = c;
    }
    printf("\nYour madlib:\n\n%s\n", story);
    return 0;
}
