/* Sample Student 9 */
#include <stdio.h>
#include "simpio.h"

#define SCRATCH "madlib.tmp"

void Translate(in, out)
FILE *in, *out;
{
	int ch;

	while ((ch = getc(in)) != EOF) {
		if (ch != '<') {
			putc(ch, out);
			continue;
		}
		printf("Please give me a(n) ");
		while ((ch = getc(in)) != '>')
			putchar(ch);
		printf(" --> ");
		fputs(GetLine(), out);
	}
}

main()
{
	FILE *in, *out;
	int ch;

	printf("Which madlib would you like to play? ");
	if ((in = fopen(GetLine(), "r")) == NULL) Error("no such madlib");
	out = fopen(SCRATCH, "w");
	Translate(in, out);
	fclose(in);
	fclose(out);
	printf("\n\n========== YOUR STORY ==========\n\n");
	in = fopen(SCRATCH, "r");
	while ((ch = getc(in)) != EOF) {
		/* copy one line */
		for (; ch != '\n'; ch = getc(in))
			if (ch != EOF) putchar(ch);
		putchar('\n');
	}
	printf("\n=========== THE END ============\n");
	fclose(in);
	remove(SCRATCH);
	return 0;
}
