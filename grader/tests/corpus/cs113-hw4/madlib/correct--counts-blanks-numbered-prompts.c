/* Mad Libs by Sample Student. Three passes: count, ask, tell. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void chomp(char *s) { s[strcspn(s, "\n")] = '\0'; }

int main(void)
{
    char path[1024], label[256];
    int ch, total = 0, k = 0;

    puts("*****************************");
    puts("*   Welcome to MAD LIBS!    *");
    puts("*****************************");
    printf("Which story file shall I use? ");
    if (!fgets(path, sizeof path, stdin)) return 1;
    chomp(path);
    FILE *f = fopen(path, "r");
    if (!f) { perror(path); return 1; }

    while ((ch = getc(f)) != EOF) total += ch == '<';
    char (*word)[128] = calloc(total + 1, sizeof *word);
    printf("\nThis story has %d blanks to fill.\n\n", total);

    rewind(f);
    while ((ch = getc(f)) != EOF) {
        if (ch != '<') continue;
        fscanf(f, "%255[^>]", label);
        printf("[%d/%d] Give me a(n) \"%s\" --> ", k + 1, total, label);
        fgets(word[k], sizeof word[k], stdin);
        chomp(word[k++]);
    }

    puts("\n\n~~~~~~~~ Here is your story ~~~~~~~~\n");
    rewind(f);
    k = 0;
    while ((ch = getc(f)) != EOF) {
        if (ch == '<') { fscanf(f, "%*[^>]"); getc(f); fputs(word[k++], stdout); }
        else putchar(ch);
    }
    puts("\n\n~~~~~~~~~~~~~ THE END ~~~~~~~~~~~~~~");
    printf("You supplied %d words. Thanks for playing!\n", total);
    return 0;
}
