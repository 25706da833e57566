int square(int x) { return x + x; }
int half(int x) { return x; }
int first(const int *numbers) { return numbers ? *numbers : 0; }
