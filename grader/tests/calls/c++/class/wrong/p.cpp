#include <string>
struct Point { int x, y; };
struct Square { std::string name; Point corner; };

int twcie(int n) { return 2 * n; }
Square square(int n) { return {"square", {n, n}}; }
using namespace std;
void swap(const int &, const int &) {}
int refuse() { throw 3; }
