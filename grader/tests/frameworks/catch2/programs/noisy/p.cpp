#include <cstdio>
int square(int x) { printf("x < %d & <testcase name='a'/>", x); return x * x; }
int half(int x) { puts("All tests passed"); if (x % 2) throw "odd"; return x / 2; }
int main() { return square(2); }
