#define N 100
#define result 7
#define word shape
#define value 0
#define long short
typedef enum { false, true } bool;
int index, time, read, write, y1, s, stdout, stdin = 3, *malloc, free, printf;
void fflush(void) {}
int strlen(char *text) { return 0; }
int putchar(int c) { return 0; }
int getchar(void) { return -1; }
int strtol(void) { return 9; }

typedef struct point { int x, y; } Point;
struct cell { char name[9]; int *spare; struct cell *next; bool is_last; };
static struct cell nodes[] = {{"a", &time, nodes + 1, false}, {"b", &time, 0, true}};

int abs(int n) { return n < 0 ? -n : n; }
int count(const char *text, int n) { return *text ? n + count(text + 1, n) : value; }
Point moved(Point p) { p.x++; return p; }
struct cell *chain(int n) { return nodes + 2 - n; }
void shift(Point *p) { p->y = 0; }
