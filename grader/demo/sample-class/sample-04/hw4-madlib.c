// Mad Libs by Sample Student 4
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static void input(char *buf, int size) {
    if (!fgets(buf, size, stdin)) buf[0] = '\0';
    buf[strcspn(buf, "\n")] = '\0';
}

int main(void) {
    char path[1024], label[256], reply[256];
    puts("Welcome to Mad Libs!\nAnswer each question, then press Enter.\n");
    puts("Template file name:");
    input(path, sizeof path);
    FILE *src = fopen(path, "r"), *tmp = tmpfile();
    if (!src || !tmp) { perror(path); return 1; }

    bool inside = false;
    int len = 0, asked = 0;
    for (int c; (c = fgetc(src)) != EOF;) {
        if (!inside && c == '<') {
            inside = true;
            len = 0;
        } else if (inside && c == '>') {
            inside = false;
            printf("Question %d. Enter \"%.*s\"\n> ", ++asked, len, label);
            input(reply, sizeof reply);
            fputs(reply, tmp);
        } else if (inside) {
            label[len++] = c;
        } else {
            fputc(c, tmp);
        }
    }
    printf("\nYou filled %d blanks. Here goes:\n", asked);
    rewind(tmp);
    while (fgets(reply, sizeof reply, tmp)) fputs(reply, stdout);
    puts("\n\nThanks for playing!");
}
