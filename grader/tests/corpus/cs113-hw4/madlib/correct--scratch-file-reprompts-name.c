/*
 * File: hw4-madlib.c
 * Sample Student
 * The finished text goes to a scratch file which is shown at the end.
 */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"
#define Scratch "madlib.tmp"

static FILE *AskForFile(void)
{
    FILE *fp;
    string name;

    repeat {
        printf("Input file: ");
        if ((name = GetLine()) == NULL) Error("no file name");
        if ((fp = fopen(name, "r")) != NULL) return (fp);
        printf("Can't open %s, try again.\n", name);
    }
}

static void FillLine(string line, FILE *out)
{
    int lt = FindChar('<', line, 0), gt;

    if (lt == -1) {
        fprintf(out, "%s\n", line);
        return;
    }
    gt = FindChar('>', line, lt);
    printf("Please type something for <%s>:\n> ", SubString(line, lt + 1, gt - 1));
    fprintf(out, "%s%s", SubString(line, 0, lt - 1), GetLine());
    FillLine(SubString(line, gt + 1, StringLength(line)), out);
}

main()
{
    FILE *in = AskForFile(), *out = fopen(Scratch, "w");
    string line;

    while ((line = ReadLine(in)) != NULL) FillLine(line, out);
    fclose(in);
    fclose(out);
    printf("\n");
    in = fopen(Scratch, "r");
    while ((line = ReadLine(in)) != NULL) printf("%s\n", line);
    fclose(in);
    remove(Scratch);
}
