/* Asks for a word for each <label> in a file, and then prints the story with the words put in. */
#include "genlib.h"
#include "simpio.h"
#include "strlib.h"

void PlayMadlib(stream file) {
    /* FIXME: ask for every blank, and only then print the story.
     * ReadLine(file) and GetLine() read whole lines; library/strlib.h has the rest that you need. */
}

int main(void) {
    string name;
    stream file;

    printf("Input file: ");
    name = GetLine();
    if (name == NULL) Error("No file was named");
    file = fopen(name, "r");
    if (file == NULL) Error("Cannot open %s", name);

    PlayMadlib(file);
    fclose(file);
    return 0;
}
