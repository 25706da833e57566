/* SAMPLE STUDENT  HW4 #2 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *Story;
int Used, Room;

Add(c)
int c;
{
	if (Used == Room) Story = realloc(Story, Room += 100);
	Story[Used++] = c;
}

main()
{
	enum { TEXT, BLANK } state = TEXT;
	char name[300];
	FILE *fp;
	int c, a, first = 0;

	printf("FILE: ");
	scanf("%299[^\n]", name);
	getchar();
	if (!(fp = fopen(name, "r"))) exit(1);
	while ((c = fgetc(fp)) != EOF)
		switch (state) {
		case TEXT:
			if (c == '<') { state = BLANK; first = 1; }
			else Add(c);
			break;
		case BLANK:
			if (first) printf("I need %s ", strchr("aeiou", c) ? "an" : "a");
			first = 0;
			if (c != '>') { putchar(c); break; }
			printf("... ");
			while ((a = getchar()) != '\n' && a != EOF) Add(a);
			printf("Good one!\n");
			state = TEXT;
		}
	fwrite(Story, 1, Used, stdout);
	exit(0);
}
