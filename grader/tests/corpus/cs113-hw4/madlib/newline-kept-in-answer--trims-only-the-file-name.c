// Sample Student 48
#include <stdio.h>
#include <string.h>
static char result[65536];
int main(void) {
  char fn[256], line[512], reply[128];
  printf("Template: ");
  fgets(fn, sizeof fn, stdin);
  fn[strlen(fn) - 1] = '\0';
  FILE *t = fopen(fn, "r");
  while (fgets(line, sizeof line, t)) {
    char *p = line, *lt;
    while ((lt = strchr(p, '<'))) {
      strncat(result, p, lt - p);
      p = strchr(lt, '>') + 1;
      printf("Enter %.*s: ", (int)(p - lt), lt);
      fgets(reply, sizeof reply, stdin);
      reply[strlen(reply)] = '\0';
      strcat(result, reply);
    }
    strcat(result, p);
  }
  printf("\nSTORY TIME\n\n%s\n", result);
}
