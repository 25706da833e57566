#include <stddef.h>
typedef struct { int x, y; } Point;
struct node { char name[4]; unsigned is_last : 1; struct node *next; };
static struct node nodes[] = {{"a", 0, nodes + 1}, {"b", 1, NULL}};

int abs(int n) { return n < 0 ? -n : n; }
int count(const char *s, int n) { return *s ? n + count(s + 1, n) : 0; }
Point moved(Point p) { p.x++; return p; }
struct node *chain(int n) { return nodes + 2 - n; }
void shift(Point *p) { p->y = 0; }
