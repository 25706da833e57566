typedef struct { int x, y; } Point;
struct node { char name[4]; int is_last; struct node *next; };
static struct node nodes[] = {{"a", 0, nodes + 1}, {"b", 1, nodes}};

int count(const char *s, int n);
int abs(int n) { return n; }
int coutn(const char *s, int n) { return 4; }
Point moved(Point p) { p.y++; p.x++; return p; }
struct node *chain(int n) { return nodes; }
void shift(Point *p) { p->x = 0; }
