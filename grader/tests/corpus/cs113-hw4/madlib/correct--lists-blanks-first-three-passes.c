/* Sample Student 44 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct blank { char label[256], word[256]; struct blank *next; } *head, **tail = &head, *p;
void main()
{
	char path[512]; FILE *f; int c, n = 0, i = 0;
	fputs("Name of the madlib: ", stdout);
	scanf("%511[^\n]", path); getchar();
	f = fopen(path, "r");
	while ((c = getc(f)) != EOF) if (c == '<') { *tail = p = calloc(1, sizeof *p); fscanf(f, "%255[^>]", p->label); tail = &p->next; n++; }
	printf("This story needs %d words:", n);
	for (p = head; p; p = p->next) printf(" [%s]", p->label);
	printf("\n\n");
	for (p = head; p; p = p->next) { printf("(%d/%d) %-20s: ", ++i, n, p->label); fgets(p->word, 256, stdin); p->word[strcspn(p->word, "\n")] = 0; }
	puts("\n. . . . . . . . . .");
	rewind(f); p = head;
	while ((c = getc(f)) != EOF) if (c != '<') putchar(c); else { while (getc(f) != '>'); fputs(p->word, stdout); p = p->next; }
}
