#include <stdio.h>
#include <string.h>
// Sample Student 6

int main(void) {
	char name[300], line[300], ans[100];
	printf("Input file: ");
	fgets(name, 300, stdin);
	FILE *f = fopen(strtok(name, "\n"), "r");
	if (!f) { puts("could not open"); return 2; }
	FILE *hold = tmpfile();
	while (fgets(line, 300, f)) {
		char *rest = line, *a;
		while ((a = strchr(rest, '<'))) {
			char *b = strchr(a, '>');
			fwrite(rest, 1, a - rest, hold);
			*b = 0;
			printf("%s? ", a + 1);
			fgets(ans, 100, stdin);
			fprintf(hold, "%s", ans);
			rest = b + 1;
		}
		fprintf(hold, "%s", rest);
	}
	puts("\n~~~~~~~~");
	fseek(hold, 0L, SEEK_SET);
	for (int c = getc(hold); c != EOF; c = getc(hold)) putchar(c);
	puts("\n~~~~~~~~");
}
