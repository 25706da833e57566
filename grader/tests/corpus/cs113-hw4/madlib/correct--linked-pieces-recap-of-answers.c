// Sample Student - madlibs with a linked list
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct piece { char *text, *label; struct piece *next; };

char *ask(void) {
  char *s = NULL; size_t cap = 0;
  ssize_t n = getline(&s, &cap, stdin);
  if (n < 0) exit(1);
  if (s[n - 1] == '\n') s[n - 1] = 0;
  return s;
}

int main(void) {
  printf("Template name: ");
  FILE *fp = fopen(ask(), "r");
  if (fp == NULL) { fprintf(stderr, "no such template\n"); return 1; }

  struct piece *head = NULL, **tail = &head;
  for (int blank = 0;; blank = !blank) {
    char *buf = NULL; size_t cap = 0;
    int stop = blank ? '>' : '<';
    ssize_t n = getdelim(&buf, &cap, stop, fp);
    if (n <= 0) break;
    if (buf[n - 1] == stop) buf[n - 1] = 0;
    *tail = calloc(1, sizeof **tail);
    if (blank) (*tail)->label = buf; else (*tail)->text = buf;
    tail = &(*tail)->next;
  }

  for (struct piece *p = head; p; p = p->next)
    if (p->label) { printf("%20s ? ", p->label); p->text = ask(); }

  printf("\n\nYour words were:\n");
  for (struct piece *p = head; p; p = p->next)
    if (p->label) printf("  * %s\n", p->text);

  printf("\nAnd the result is...\n\n");
  for (struct piece *p = head; p; p = p->next) fputs(p->text, stdout);
  printf("\n");
}
