/* Sample Student 51 */
#include <stdio.h>
#include <string.h>
#include "simpio.h"
int main() {
	char *line; FILE *f;
	printf("what file: ");
	f = fopen(GetLine(), "r");
	while ((line = ReadLine(f)) != NULL) {
		char done[8000] = ""; int k = 0;
		for (char *p = line; *p; p++)
			if (*p == '<') {
				printf("type a ");
				while (*++p != '>') putchar(*p);
				printf(": ");
				strcpy(done + k, GetLine()); k = strlen(done);
			} else done[k++] = *p;
		puts(done);
	}
}
