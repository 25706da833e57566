// Makes the call that is asked for, and reports what it throws. It is compiled after c/show.c, apart from the
// student's code. <iostream> and <stdexcept> would take longer to compile than all the rest.
#include <cxxabi.h>
#include <exception>
#include <stdio.h>
#include <typeinfo>

int grader_request(int *catches);
void grader_put(const char *text);
void grader_end_record();
void grader_choose(int number);

#ifdef __GLIBCXX__
// std::cout and std::ostream::flush. Only this library lets them fall out of step with stdout.
extern "C" {
extern void *_ZSt4cout[] __attribute__((weak));
void *_ZNSo5flushEv(void *stream) __attribute__((weak));
}
#endif

void grader_flush() {
    fflush(stdout);
#ifdef __GLIBCXX__
    // The first word of a stream is 0 until it has been constructed.
    if (_ZNSo5flushEv != nullptr && _ZSt4cout != nullptr && _ZSt4cout[0] != nullptr) _ZNSo5flushEv(_ZSt4cout);
#endif
}

void grader_start_record(const char *word) {
    grader_flush();
    grader_put("\036");
    grader_put(word);
    grader_put(" ");
}

namespace {

// How the Itanium C++ ABI, which gcc and clang follow, describes a class with one base, and one with several.
struct OneBase {
    const void *table, *name;
    const std::type_info *base;
};
struct ManyBases {
    const void *table, *name;
    unsigned flags, count;
};
struct Base {
    const std::type_info *type;
    long offset;
};
struct WithOneBase : std::exception {};
struct WithManyBases : virtual std::exception {};

void put_with_bases(const std::type_info &type) {
    char *name = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
    grader_put(name == nullptr ? "exception" : name);
    __builtin_free(name);
    const OneBase &one = reinterpret_cast<const OneBase &>(type);
    const ManyBases &many = reinterpret_cast<const ManyBases &>(type);
    if (one.table == reinterpret_cast<const OneBase &>(typeid(WithOneBase)).table) {
        grader_put(" ");
        put_with_bases(*one.base);
    } else if (one.table == reinterpret_cast<const OneBase &>(typeid(WithManyBases)).table) {
        for (unsigned i = 0; i < many.count; i++) {
            grader_put(" ");
            put_with_bases(*reinterpret_cast<const Base *>(&many + 1)[i].type);
        }
    }
}

void report(const char *message) {
    grader_start_record("raised");
    put_with_bases(*abi::__cxa_current_exception_type());
    grader_put(": ");
    for (; *message != 0; message++) putc_unlocked(*message == '\n' ? ' ' : *message, stdout);
    grader_end_record();
}

} // namespace

int main() {
    int catches = 0, number = grader_request(&catches);
    if (!catches) return grader_choose(number), 0;
    try {
        grader_choose(number);
    } catch (const std::exception &error) {
        report(error.what());
    } catch (const char *message) {
        report(message == nullptr ? "" : message);
    } catch (...) {
        report("");
    }
}
