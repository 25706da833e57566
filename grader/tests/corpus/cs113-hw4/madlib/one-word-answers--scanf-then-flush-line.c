/* madlib, Sample Student */
#include <stdio.h>
#include <string.h>

char result[100000];

void getWord(char w[])
{
    int c;
    scanf("%199s", w);
    do c = getchar(); while (c != '\n' && c != EOF);   /* eat the return key */
}

int main()
{
    char fname[200], line[512], reply[200];
    char *p, *open, *close;
    FILE *in;

    printf("== Mad Libs ==\nStory file: ");
    getWord(fname);
    in = fopen(fname, "r");
    if (in == NULL) { printf("File not found.\n"); return 1; }
    while (fgets(line, 512, in)) {
        p = line;
        while ((open = strchr(p, '<')) != NULL) {
            close = strchr(open, '>');
            *open = *close = '\0';
            printf("Enter a %s: ", open + 1);
            getWord(reply);
            strcat(result, p);
            strcat(result, reply);
            p = close + 1;
        }
        strcat(result, p);
    }
    printf("\n----------\n%s\n----------\n", result);
    return 0;
}
