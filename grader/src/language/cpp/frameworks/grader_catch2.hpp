// Runs Catch2's test cases with its own runner, in version 2 or 3, and reports each as it ends.
// The grader puts the course's edition of Catch2 above this.
#ifndef CATCH_VERSION_MAJOR
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <algorithm>

#include "grader_reports.hpp"

namespace {

#if CATCH_VERSION_MAJOR >= 3
using GraderReporterBase = Catch::StreamingReporterBase;
using GraderAssertionEnded = void;

const Catch::TestCaseInfo &info_of(const Catch::TestCaseStats &stats) {
    return *stats.testInfo;
}

std::string tags_of(const Catch::TestCaseInfo &test) {
    return test.tagsAsString();
}
#else
class GraderReporter;
using GraderReporterBase = Catch::StreamingReporterBase<GraderReporter>;
using GraderAssertionEnded = bool;

const Catch::TestCaseInfo &info_of(const Catch::TestCaseStats &stats) {
    return stats.testInfo;
}

std::string tags_of(const Catch::TestCaseInfo &) {
    return "";
}
#endif

/// A test case's id is the filter that chooses it. In version 3, two may differ only in their tags.
std::string filter_for(const Catch::TestCaseInfo &test) {
    std::string filter;
    for (char letter : test.name) {
        if (std::string("\\,[]\"~:").find(letter) != std::string::npos) filter += '\\';
        filter += letter == '\n' ? '*' : letter;
    }
    return '"' + filter + '"' + tags_of(test);
}

class GraderReporter : public GraderReporterBase {
  public:
    using GraderReporterBase::GraderReporterBase;

    static std::string getDescription() {
        return "Reports to the grader";
    }

    void testCaseStarting(const Catch::TestCaseInfo &test) override {
        GraderReporterBase::testCaseStarting(test);
        grader::run().id = filter_for(test);
        grader::run().name = test.name;
        first.clear();
        all.clear();
        was_thrown = false;
    }

    void assertionStarting(const Catch::AssertionInfo &) override {}

    GraderAssertionEnded assertionEnded(const Catch::AssertionStats &stats) override {
        // An installed version 3 catches a crash. With no report, the grader explains it.
        has_crashed |= stats.assertionResult.getResultType() == Catch::ResultWas::FatalErrorCondition;
        if (!stats.assertionResult.isOk()) note_failure(stats);
        return GraderAssertionEnded(true);
    }

    void testCaseEnded(const Catch::TestCaseStats &stats) override {
        if (has_crashed) return;
        const Catch::TestCaseInfo &test = info_of(stats);
        const Catch::Counts &counts = stats.totals.testCases;
        bool may_fail = test.okToFail() && !test.expectedToFail();
        if (counts.failed > 0) {
            std::string message = first.empty() ? "It should fail, and did not." : first;
            grader::run().report(was_thrown ? "error" : "failed", message, all);
        } else {
            bool is_skipped = may_fail || counts.passed + counts.failedButOk == 0;
            grader::run().report(is_skipped ? "skipped" : "passed", "", "");
        }
        GraderReporterBase::testCaseEnded(stats);
    }

  private:
    void note_failure(const Catch::AssertionStats &stats) {
        const Catch::AssertionResult &result = stats.assertionResult;
        bool is_exception = result.getResultType() == Catch::ResultWas::ThrewException;
        std::string text;
        // The first section is the test case itself.
        for (std::size_t depth = 1; depth < m_sectionStack.size(); depth++) {
            text += (depth == 1 ? "In `" : " > ") + grader::on_one_line(m_sectionStack[depth].name);
        }
        if (!text.empty()) text += "`: ";
        // After an exception from outside any assertion, the expression is a stand-in in braces.
        if (result.hasExpression() && result.getExpression()[0] != '{') {
            text += result.getExpressionInMacro();
            if (result.hasExpandedExpression()) text += ", which is " + result.getExpandedExpression();
            text += ". ";
        }
        if (is_exception) text += "An exception was thrown. ";
        if (result.getResultType() == Catch::ResultWas::DidntThrowException) text += "Nothing was thrown. ";
        for (const Catch::MessageInfo &info : stats.infoMessages) text += info.message + ' ';
        if (stats.infoMessages.empty()) text += std::string(result.getMessage());
        if (all.empty()) {
            first = grader::on_one_line(text);
            was_thrown = is_exception;
        }
        const Catch::SourceLineInfo place = result.getSourceInfo();
        if (all.size() < 20000) all += place.file + (':' + std::to_string(place.line)) + '\n' + text + '\n';
    }

    std::string first, all;
    bool was_thrown = false, has_crashed = false;
};

}  // namespace

CATCH_REGISTER_REPORTER("grader", GraderReporter)

Catch::ConfigData &GraderSession::configData() {
    static Catch::ConfigData data;
    return data;
}

int grader_run_tests() {
    Catch::Session session;
    session.useConfigData(GraderSession().configData());
    std::string filter;
    for (const std::string &id : grader::run().ids) filter += (filter.empty() ? "" : ",") + id;
#if CATCH_VERSION_MAJOR < 3
    // A name would also choose `operator*=` for `operator*`, and `Add` for `add`.
    for (const Catch::TestCase &test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
        if (std::count(grader::run().ids.begin(), grader::run().ids.end(), filter_for(test)) == 0) continue;
        const_cast<Catch::TestCase &>(test).lcaseTags.push_back("grader-wanted");
        filter = "[grader-wanted]";
    }
#endif
    // Version 3 would choose another seed for each run, and lately another order.
    const char *words[] = {"tests", "--reporter", "grader", "--rng-seed", "1", "--order", "decl"};
    if (session.applyCommandLine(7, words) != 0) return 1;
    if (!filter.empty()) {
        Catch::ConfigData data = session.configData();
        data.testsOrTags = {filter};
        session.useConfigData(data);
    }
    session.run();
    return 0;
}

// A course's own takes its place.
__attribute__((weak)) int main() {
    return grader_run_tests();
}
