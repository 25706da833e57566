#include <gtest/gtest.h>

#include "p.h"

static int four;

TEST(Square, Zero) { EXPECT_EQ(square(0), 0); }
TEST(Square, OfWhatMainSets) { EXPECT_EQ(square(four), 16); }
TEST(Square, DISABLED_Huge) { FAIL(); }
TEST(Square, Skipped) { GTEST_SKIP(); }
TEST(Half, Zero) { EXPECT_EQ(half(0), 0); }
TEST(Half, SkippedIfOdd) { if (half(4) != 2) GTEST_SKIP(); }
TEST(FirstDeathTest, Null) { EXPECT_DEATH(first(nullptr), ""); }

struct Closing : testing::Test {
    void TearDown() override { EXPECT_EQ(half(8), 4); }
};
TEST_F(Closing, FailsAfterItsBody) { EXPECT_EQ(square(1), 1); }

struct Signs : testing::TestWithParam<int> {};
TEST_P(Signs, DoNotMatter) { EXPECT_EQ(square(GetParam()), 9); }
INSTANTIATE_TEST_SUITE_P(Both, Signs, testing::Values(3, -3));

template <class Number> struct Typed : testing::Test {};
using Numbers = testing::Types<char, long>;
TYPED_TEST_SUITE(Typed, Numbers);
TYPED_TEST(Typed, Two) { EXPECT_EQ(square(TypeParam(2)), 4); }

int main(int count, char **words) {
    testing::InitGoogleTest(&count, words);
    four = 4;
    return RUN_ALL_TESTS();
}
