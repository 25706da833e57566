int square(int x);
int half(int x);
int first(const int *numbers);
