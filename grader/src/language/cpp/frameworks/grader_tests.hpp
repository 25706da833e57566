// What a course's test files may call in the driver, once the grader has edited them.
#if defined(__cplusplus) && !defined(GRADER_TESTS_HPP)
#define GRADER_TESTS_HPP

namespace Catch {
struct ConfigData;
}

/// Runs the tests that the grader has asked for.
int grader_run_tests();

/// Fails the test that is running, and ends the program.
[[noreturn]] void grader_fail(const char *message);

/// Takes the place of a function that the program does not define.
[[noreturn]] void grader_missing(const char *symbol);

/// Takes the place of `Catch::Session` in a course's own `main`.
struct GraderSession {
    Catch::ConfigData &configData();

    template <class... Arguments>
    int applyCommandLine(Arguments...) {
        return 0;
    }

    template <class... Arguments>
    int run(Arguments...) {
        return grader_run_tests();
    }
};

#endif
