// Sample Student
#include <stdio.h>
#include <string.h>

int main(void) {
    char filename[256], kind[256], answer[256];
    printf("What file is the madlib in? ");
    fgets(filename, 256, stdin);
    filename[strcspn(filename, "\n")] = 0;
    FILE *src = fopen(filename, "r"), *tmp = tmpfile();
    if (!src) return 1;

    int c;
    while ((c = fgetc(src)) != EOF) {
        if (c != '<') { fputc(c, tmp); continue; }
        int n = 0;
        while ((c = fgetc(src)) != '>') kind[n++] = c;
        kind[n] = 0;
        printf("%s? ", kind);
        fgets(answer, 256, stdin);
        filename[strcspn(filename, "\n")] = 0;  // get rid of the newline
        fputs(answer, tmp);
    }
    printf("\nYour Mad Lib:\n\n");
    rewind(tmp);
    while ((c = fgetc(tmp)) != EOF) putchar(c);
    printf("\nBye!\n");
}
