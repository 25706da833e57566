// Reads the request for a call, and prints its values. model/call.rs describes both. This is C++11, as a
// problem's flags may ask.
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <typeinfo>
#include <utility>

namespace grader {

// `(call, Nothing())` is `Nothing` only if the call is void, for no overloaded comma can take that.
struct Nothing {};
template <class T> struct Held {
    T value;
};
template <class T> Held<T> operator,(T &&value, Nothing) { return Held<T>{std::forward<T>(value)}; }
template <class T> T value(Held<T> held) { return std::forward<T>(held.value); }
inline Nothing value(Nothing) { return Nothing(); }

inline void record(const char *word, const std::string &text) {
    std::cout.flush();
    std::printf("\036%s ", word);
    for (char c : text) std::putchar(c == '\n' ? ' ' : c);
    std::putchar('\n');
    std::fflush(stdout);
}

inline std::string in_quotes(const std::string &text, char quote) {
    std::string out(1, quote);
    for (char c : text) {
        char escape[8];
        std::snprintf(escape, sizeof escape, "\\x%02x", c & 255);
        if (c == quote || c == '\\') out += '\\';
        out += c == '\n' ? "\\n" : c >= 0 && c < ' ' ? escape : std::string(1, c);
    }
    return out + quote;
}

// The overload with the highest rank that fits the type is taken.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool B> using If = typename std::enable_if<B, std::string>::type;

// A pointer does not say how many values it leads to. So `shape` has the length of the expected list, and
// then that of each list in it.
struct Shower {
    const char *shape;

    long next_length() {
        char *end;
        long length = std::strtol(shape, &end, 10);
        if (end == shape) return -1;
        shape = end;
        return length;
    }
    template <class T> std::string any(const T &value) { return show(value, Rank<9>()); }
    template <class I> std::string all(I from, I to, const char *brackets) {
        std::string out;
        for (; from != to; ++from) out += (out.empty() ? "" : ", ") + any(*from);
        return brackets[0] + out + brackets[1];
    }
    template <class T> std::string row(const T *values, long room) {
        long length = next_length();
        if (values == nullptr) return length == 0 ? "[]" : "nullptr";
        if (length < 0 && std::is_same<T, char>::value) {
            const char *text = reinterpret_cast<const char *>(values);
            for (length = 0; length != room && text[length] != 0;) length++;
            return in_quotes(std::string(text, length), '"');
        }
        if (length < 0 || (room >= 0 && length > room)) length = room;
        return length < 0 ? "<a pointer>" : all(values, values + length, "[]");
    }
    template <std::size_t N, class T> If<N == std::tuple_size<T>::value> fields(const T &) { return ""; }
    template <std::size_t N, class T> If<(N < std::tuple_size<T>::value)> fields(const T &tuple) {
        std::string first = (N > 0 ? ", " : "") + any(std::get<N>(tuple));
        return first + fields<N + 1>(tuple);
    }

    template <class T> If<std::is_same<T, Nothing>::value> show(const T &, Rank<9>) { return ""; }
    template <class T> If<std::is_same<T, std::nullptr_t>::value> show(const T &, Rank<9>) { return "nullptr"; }
    template <class T> If<std::is_same<T, bool>::value> show(const T &v, Rank<9>) { return v ? "true" : "false"; }
    template <class T> If<std::is_same<T, char>::value> show(const T &v, Rank<9>) { return in_quotes({v}, '\''); }
    template <class T> If<std::is_array<T>::value> show(const T &v, Rank<9>) { return row(v, std::extent<T>::value); }
    template <class T> If<std::is_pointer<T>::value && (sizeof(*std::declval<T>()) > 0)> show(const T &v, Rank<9>) {
        return row(v, -1);
    }
    template <class T> If<std::is_integral<T>::value> show(const T &v, Rank<8>) { return std::to_string(+v); }
    template <class T> If<std::is_enum<T>::value> show(const T &v, Rank<8>) { return any(static_cast<long long>(v)); }
    template <class T> If<std::is_floating_point<T>::value> show(const T &v, Rank<8>) {
        char text[40];
        int digits = sizeof(T) == sizeof(float) ? 6 : 15;
        do std::snprintf(text, sizeof text, "%.*g", digits, static_cast<double>(v));
        while (digits++ < 17 && static_cast<T>(std::strtod(text, nullptr)) != v);
        return std::string(text).find_first_of(".en") == std::string::npos ? std::string(text) + ".0" : text;
    }
    template <class T> If<std::is_same<typename T::traits_type::char_type, char>::value> show(const T &v, Rank<7>) {
        return in_quotes(std::string(v.begin(), v.end()), '"');
    }
    template <class T, class = typename T::mapped_type> std::string show(const T &map, Rank<6>) {
        std::string out;
        for (const auto &entry : map) out += (out.empty() ? "" : ", ") + any(entry.first) + ": " + any(entry.second);
        return "{" + out + "}";
    }
    template <class T, class = typename T::key_type> std::string show(const T &set, Rank<5>) {
        return all(set.begin(), set.end(), "{}");
    }
    template <class T> auto show(const T &v, Rank<4>) -> decltype(v.begin() != v.end(), std::string()) {
        return all(v.begin(), v.end(), "[]");
    }
    template <class T> auto show(const T &v, Rank<3>) -> decltype(v.has_value(), v.value(), std::string()) {
        return v.has_value() ? any(v.value()) : "nullopt";
    }
    template <class T, std::size_t = std::tuple_size<T>::value> std::string show(const T &v, Rank<2>) {
        return "(" + fields<0>(v) + ")";
    }
    template <class T> auto show(const T &v, Rank<1>) -> decltype(std::cout << v, std::string()) {
        std::ostringstream out;
        out << v;
        return out.str();
    }
    template <class T> std::string show(const T &, Rank<0>) { return "<an object>"; }
};

template <class T> std::string shown(const T &value, const char *shape) { return Shower{shape}.any(value); }

inline std::string thrown_type() {
    char *name = abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), nullptr, nullptr, nullptr);
    std::string type = name == nullptr ? "exception" : name;
    std::free(name);
    return type;
}

template <class T> const char *if_it_is(const std::exception &error, const char *name) {
    return dynamic_cast<const T *>(&error) ? name : "";
}

template <class F> int serve(F call) {
    std::string request;
    for (int c, lines = 0; lines < 2 && (c = std::getchar()) != EOF; lines += c == '\n')
        if (lines == 0) request += static_cast<char>(c);
    int number = std::atoi(request.c_str());
    if (request.find('c') == std::string::npos) return call(number), 0;
    try {
        call(number);
    } catch (const std::exception &error) {
        record("raised", thrown_type() + if_it_is<std::invalid_argument>(error, " invalid_argument") +
                             if_it_is<std::out_of_range>(error, " out_of_range") +
                             if_it_is<std::logic_error>(error, " logic_error") +
                             if_it_is<std::runtime_error>(error, " runtime_error") + " exception: " + error.what());
    } catch (...) {
        record("raised", thrown_type() + ": ");
    }
    return 0;
}

} // namespace grader
