#include <iostream>
#include <memory>
#include <tuple>
#include <vector>
struct Point { int x, y; };
std::ostream &operator<<(std::ostream &out, Point p) { return out << "(" << p.x << ", " << p.y << ")"; }
namespace shapes {
class Shape { std::string name = "square"; };
struct Square : Shape { Point corner; std::shared_ptr<Point> centre; static int made; int area(); };
}
template <class T> struct Box { T item; };

int twice(int n) { return 2 * n; }
shapes::Square square(int n) { return {{}, {n, 0}, std::make_shared<Point>(Point{1, 1})}; }
std::tuple<Box<float>, std::pair<char, std::vector<bool>>> parts(bool b) { return {{0.1f}, {'a', {b}}}; }
void swap(int &a, int &b) { std::swap(a, b); }
int refuse() { throw std::domain_error("no"); }
enum class Shade { Light, Dark };
Shade shade() { return Shade::Dark; }
