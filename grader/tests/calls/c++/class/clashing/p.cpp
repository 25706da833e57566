#include <stdexcept>
#include <tuple>
#include <vector>
using namespace std;
#define N 100
#define T 1
#define size 10
#define result
#define max(a, b) a
int y1, link, grader, count, map[2][2];
struct Point { int x, y; };
class Square { public: const char *name; Point corner, *centre; };
template <class Item> struct Box { Item item; };
struct Refusal : virtual out_of_range { Refusal() : out_of_range("no") {} };

Square square(int n) { return {"square", {n, 0}, new Point{1, 1}}; }
tuple<Box<double>, pair<char, vector<bool>>> parts(bool b) { return {{0.1}, {'a', {b}}}; }
int refuse() { throw Refusal(); }
template <class Item> void swap(Item &a, Item &b) { Item old = a; a = b; b = old; }
#define int long long
int twice(int n) { return 2 * n; }
enum Shade { LIGHT, DARK };
Shade shade() { return DARK; }
