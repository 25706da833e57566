// The request and the results of a C++ framework's driver, as model/suite.rs describes them.
#include <cxxabi.h>
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "grader_tests.hpp"

namespace {
namespace grader {

std::vector<std::string> read_lines(std::FILE *file) {
    std::vector<std::string> lines;
    std::string line;
    for (int letter; file != nullptr && (letter = std::fgetc(file)) != EOF;) {
        if (letter == '\n') {
            lines.push_back(line);
            line.clear();
        } else {
            line += static_cast<char>(letter);
        }
    }
    return lines;
}

std::string as_json(const std::string &text) {
    std::string json = "\"";
    for (unsigned char letter : text.substr(0, 20000)) {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\u%04x", letter);
        bool is_plain = letter >= ' ' && letter != '"' && letter != '\\';
        json += is_plain ? std::string(1, static_cast<char>(letter)) : escape;
    }
    return json + '"';
}

struct Run {
    std::vector<std::string> ids = read_lines(stdin);
    std::string key;
    std::string tampering;
    std::FILE *results = std::fopen(".grader-tests", "a");
    /// The test that is running, if any.
    std::string id, name;
    bool ends_run = false;
    /// Shared with a death test's process, whose end would otherwise pass the test.
    void *has_given_up = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    Run() {
        if (!ids.empty()) {
            key = ids.front();
            ids.erase(ids.begin());
        }
        if (std::FILE *noticed = std::fopen("grader_harness/tampering.txt", "r")) {
            for (const std::string &line : read_lines(noticed)) {
                tampering += (tampering.empty() ? "" : ",") + as_json(line);
            }
            std::fclose(noticed);
        }
    }

    void report(const std::string &outcome, const std::string &message, const std::string &trace) const {
        if (*static_cast<char *>(has_given_up) != 0) std::_Exit(0);
        std::string line = key + " {\"id\":" + as_json(id) + ",\"name\":" + as_json(name) +
                           ",\"outcome\":" + as_json(outcome) + ",\"message\":" + as_json(message) +
                           ",\"trace\":" + as_json(trace) + ",\"tampering\":[" + tampering +
                           "],\"ends_run\":" + (ends_run ? "true" : "false") + "}\n";
        std::fputs(line.c_str(), results);
        std::fflush(results);
    }
};

/// Never destroyed, since the student's own destructors may come later.
Run &run() {
    static Run *const only = new Run;
    return *only;
}

__attribute__((constructor(101))) void read_request_before_the_students_constructors() {
    run();
}

/// With single spaces for its line ends and indents.
std::string on_one_line(const std::string &text) {
    std::string line;
    for (char letter : text) {
        bool is_space = letter == ' ' || letter == '\n';
        if (!is_space || (!line.empty() && line.back() != ' ')) line += is_space ? ' ' : letter;
    }
    return line;
}

}  // namespace grader
}  // namespace

// No exception is thrown, since a test may be hoping for one.
void grader_fail(const char *message) {
    grader::run().ends_run = true;
    grader::run().report("failed", message, "");
    *static_cast<char *>(grader::run().has_given_up) = 1;
    std::fflush(stdout);
    std::_Exit(0);
}

void grader_missing(const char *symbol) {
    bool is_mangled = std::string(symbol).compare(0, 2, "_Z") == 0;
    const char *readable = is_mangled ? abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr) : nullptr;
    std::string name = readable != nullptr ? readable : symbol;
    const char *const plainer[][2] = {
        {"[abi:cxx11]", ""},
        {"__cxx11::", ""},
        {"basic_string<char, std::char_traits<char>, std::allocator<char> >", "string"},
    };
    for (const auto &pair : plainer) {
        const std::string written = pair[0];
        for (size_t at; (at = name.find(written)) != std::string::npos;) name.replace(at, written.size(), pair[1]);
    }
    const bool is_template = name.find('<') < name.substr(0, name.find("operator")).substr(0, name.find('(')).size();
    const char *why = is_template ? "whose body the tests cannot see. Define a template in its header, not in a .cpp file."
                                  : "which your code does not define.";
    grader_fail(("It needs `" + name + "`, " + why).c_str());
}
