int square(int x) { return x * x; }
int half(int x) { if (x % 2) throw "odd"; return x / 2; }
