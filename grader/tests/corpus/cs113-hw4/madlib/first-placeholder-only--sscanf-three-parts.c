/* Sample Student
   Each line is split up as before <blank> after. */
#include <stdio.h>
#include <string.h>
#include "simpio.h"
#include "strlib.h"

int main(void)
{
  static char done[1000][400];
  char what[256];
  int lines = 0, i, at, used;
  string s;
  FILE *infile;

  printf("Name of the input file: ");
  infile = fopen(GetLine(), "r");
  if (infile == NULL) Error("cannot read that file");
  for (s = ReadLine(infile); s != NULL; s = ReadLine(infile), lines++) {
    at = strcspn(s, "<");
    if (sscanf(s + at, "<%[^>]>%n", what, &used) == 1) {
      printf("\t%s = ", what);
      sprintf(done[lines], "%.*s%s%s", at, s, GetLine(), s + at + used);
    }
    else strcpy(done[lines], s);
  }
  printf("\n\n");
  for (i = 0; i < lines; i++) puts(done[i]);
  return 0;
}
