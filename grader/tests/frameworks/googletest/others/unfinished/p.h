int square(int x);
int first(const int *numbers);
