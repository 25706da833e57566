/*
 * File: hw4-madlib.c  (Sample Student 1)
 * Builds the whole story as one string, and prints it at the end.
 */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

static string FillLine(string line);

main()
{
    FILE *infile;
    string line, story;

    while (TRUE) {
        printf("Input file: ");
        infile = fopen(GetLine(), "r");
        if (infile != NULL) break;
        printf("File not found -- try again.\n");
    }
    story = "";
    while ((line = ReadLine(infile)) != NULL) {
        story = Concat(story, Concat(FillLine(line), "\n"));
    }
    fclose(infile);
    printf("\n%s", story);
}

static string FillLine(string line)
{
    int open, close;
    string head;

    open = FindChar('<', line, 0);
    if (open == -1) return (line);
    close = FindChar('>', line, open);
    printf("  %s: ", SubString(line, open + 1, close - 1));
    head = Concat(SubString(line, 0, open - 1), GetLine());
    return (Concat(head, FillLine(SubString(line, close + 1, StringLength(line)))));
}
