// Runs GoogleTest's tests with its own runner, and reports each as it ends.
#include <gtest/gtest.h>

#include "grader_reports.hpp"

namespace {

class GraderListener : public testing::EmptyTestEventListener {
    // What ends the program in a suite's setup costs only the first test that needs it.
    void OnTestSuiteStart(const testing::TestSuite &starting) override {
        suite = &starting;
        last_passed_in_suite = nullptr;
        for (int index = suite->total_test_count() - 1; index >= 0; index--) {
            if (suite->GetTestInfo(index)->should_run()) select(*suite->GetTestInfo(index));
        }
    }

    void OnTestStart(const testing::TestInfo &test) override {
        select(test);
    }

    void OnTestEnd(const testing::TestInfo &test) override {
        const testing::TestResult &result = *test.result();
        if (result.Failed()) {
            report_failure(result, "");
        } else if (suite->ad_hoc_test_result().Failed()) {
            report_failure(suite->ad_hoc_test_result(), "In SetUpTestSuite: ");
        } else if (result.Skipped()) {
            grader::run().report("skipped", "", "");
        } else {
            grader::run().report("passed", "", "");
            last_passed = last_passed_in_suite = &test;
        }
    }

    void OnTestSuiteEnd(const testing::TestSuite &) override {
        if (suite->ad_hoc_test_result().Failed() && last_passed_in_suite != nullptr) {
            select(*last_passed_in_suite);
            report_failure(suite->ad_hoc_test_result(), "In TearDownTestSuite: ");
        }
    }

    // With no test selected, the report stands for those that did not run.
    void OnTestProgramEnd(const testing::UnitTest &all) override {
        if (all.ad_hoc_test_result().Failed()) {
            if (last_passed != nullptr) select(*last_passed);
            report_failure(all.ad_hoc_test_result(), "In a global environment: ");
        }
    }

    static void select(const testing::TestInfo &test) {
        grader::run().name = grader::run().id = std::string(test.test_suite_name()) + '.' + test.name();
    }

    static void report_failure(const testing::TestResult &result, const std::string &place) {
        std::string first, all;
        bool was_thrown = false;
        for (int index = 0; index < result.total_part_count(); index++) {
            const testing::TestPartResult &part = result.GetTestPartResult(index);
            if (!part.failed()) continue;
            if (all.empty()) {
                first = part.summary();
                // Only an exception has no place.
                was_thrown = part.file_name() == nullptr;
            }
            if (part.file_name() != nullptr) {
                all += part.file_name() + (':' + std::to_string(part.line_number())) + '\n';
            }
            all += std::string(part.summary()) + '\n';
        }
        grader::run().report(was_thrown ? "error" : "failed", place + grader::on_one_line(first), all);
    }

    const testing::TestSuite *suite = nullptr;
    const testing::TestInfo *last_passed = nullptr, *last_passed_in_suite = nullptr;
};

}  // namespace

int grader_run_tests() {
    std::string filter;
    for (const std::string &id : grader::run().ids) filter += (filter.empty() ? "" : ":") + id;
    if (!filter.empty()) testing::GTEST_FLAG(filter) = filter;
    testing::TestEventListeners &listeners = testing::UnitTest::GetInstance()->listeners();
    delete listeners.Release(listeners.default_result_printer());
    listeners.Append(new GraderListener);
    int status = RUN_ALL_TESTS();
    // The reports say which tests failed.
    static_cast<void>(status);
    return 0;
}

// A course's own takes its place.
__attribute__((weak)) int main(int count, char **words) {
    testing::InitGoogleTest(&count, words);
    return grader_run_tests();
}
