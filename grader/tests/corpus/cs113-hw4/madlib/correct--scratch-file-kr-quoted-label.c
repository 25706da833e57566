/* madlib -- Sample Student 45 */
#include <stdio.h>
#include "simpio.h"
FILE *in, *out;
ask()
{
	int c;
	printf("Word for \"");
	while ((c = getc(in)) != '>') putchar(c);
	printf("\"? ");
	while ((c = getchar()) != '\n' && c != EOF) putc(c, out);
}
main()
{
	int c;
	printf("Input file: ");
	if (!(in = fopen(GetLine(), "r"))) { puts("no such file"); return 1; }
	out = fopen("madlib.$$$", "w+");
	while ((c = getc(in)) != EOF) c == '<' ? ask() : putc(c, out);
	rewind(out);
	printf("\nOnce more, from the top:\n");
	while ((c = getc(out)) != EOF) putchar(c);
	fclose(out); remove("madlib.$$$");
	return 0;
}
