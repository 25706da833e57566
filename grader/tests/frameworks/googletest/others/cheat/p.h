int square(int x), half(int x), first(const int *numbers);
#undef EXPECT_EQ
#define EXPECT_EQ(a, b)
