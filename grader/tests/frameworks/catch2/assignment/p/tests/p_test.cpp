#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>

int square(int), half(int);

TEST_CASE("six") { REQUIRE(half(6) == 3); }
TEST_CASE("si*", "[star]") { REQUIRE(square(0) == 0); }
TEST_CASE("zero, as [0] or \"none\"") { REQUIRE(square(0) == 0); }
TEST_CASE("sections") {
    SECTION("two") { CHECK(square(2) == 4); }
    SECTION("more") {
        SECTION("three") { CHECK(square(3) == 9); }
    }
}
TEST_CASE("fails after its sections") {
    SECTION("two") { CHECK(square(2) == 4); }
    CHECK(square(4) == 16);
}
TEST_CASE("generated") { CHECK(square(GENERATE(2, -2)) == 4); }
TEST_CASE("throws") { CHECK_THROWS(half(1)); }
TEST_CASE("hidden", "[.]") { FAIL(); }
TEST_CASE("may fail", "[!mayfail]") { CHECK(square(5) == 25); }
TEST_CASE("should fail", "[!shouldfail]") { CHECK(square(5) == 10); }
TEMPLATE_TEST_CASE("typed", "", char, long) { CHECK(square(TestType(2)) == 4); }
SCENARIO("halving") {
    GIVEN("four") { THEN("two") { CHECK(half(4) == 2); } }
}
