// Prints a value of any type, by way of c/show.c. This is C++11, as a problem's flags may ask.
//
// It comes before the student's code, out of reach of their macros. It includes nothing, since a student may use
// any name of a header that they do not include. So it knows the library's types only by their members.
typedef int grader_number;

void grader_put(const char *text);
void grader_text(const char *text, unsigned long length, char quote);
void grader_scalar(int type, const void *value);
long grader_next_length(const char **shape, unsigned long room);
int grader_enter(const void *address, const void *type);
void grader_leave();
void grader_start_record(const char *word);
void grader_end_record();
void grader_flush();
void grader_constant(const char *name, long number);

namespace grader_values {

template <bool> struct Enable {};
template <> struct Enable<true> { typedef void Void; };
template <bool B> using If = typename Enable<B>::Void;
template <class T> struct IsEnum { enum { value = __is_enum(T) }; };

// `(call, grader_nothing())` is that only if the call is void, for no overloaded comma can take a void.
struct grader_nothing {};
template <class T> struct Held {
    T value;
};
template <class T> Held<T> operator,(T &&value, grader_nothing) { return Held<T>{static_cast<T &&>(value)}; }
template <class T> T grader_value(Held<T> held) { return static_cast<T &&>(held.value); }
inline grader_nothing grader_value(grader_nothing) { return grader_nothing(); }

// As c/calls.h numbers them.
template <class T, class... List> struct Number { enum { value = 0 }; };
template <class T, class... Rest> struct Number<T, T, Rest...> { enum { value = 15 - sizeof...(Rest) }; };
template <class T, class First, class... Rest> struct Number<T, First, Rest...> : Number<T, Rest...> {};
template <class T> using Scalar = Number<T, bool, char, signed char, unsigned char, short, unsigned short, int, unsigned,
                                         long, unsigned long, long long, unsigned long long, float, double, long double>;

// The overload with the highest rank that fits the type is taken.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

// Lets `get<N>(tuple)` be read as a call, which then finds the library's.
template <int> void get();

// calls.jinja has one for each of the student's enums.
template <class S> const char *grader_enum_name(S &, const void *) { return nullptr; }

// calls.jinja has a `grader_name` and a `grader_fields` for each of the student's classes. An object's own text is
// what its `operator<<` writes.
template <class Stream> struct Shower {
    Stream &stream;
    // As in c/show.c.
    const char *shape;
    bool wants_fields, wants_own_text;
    bool has_own_text, is_first_field;

    template <class T> void any(const T &value) { show(value, Rank<12>()); }
    template <class I> void all(I from, I to, const char *open, const char *close) {
        grader_put(open);
        for (const char *gap = ""; from != to; ++from, gap = ", ") grader_put(gap), any(*from);
        grader_put(close);
    }
    template <class T> void row(const T *values, unsigned long room) {
        long length = grader_next_length(&shape, room);
        if (values == nullptr) return grader_put(length == 0 ? "[]" : "nullptr");
        if (length < 0 && Scalar<T>::value == 2) {
            const volatile char *text = reinterpret_cast<const char *>(values);
            for (length = 0; (room == 0 || length < static_cast<long>(room)) && text[length] != 0;) length++;
            return grader_text(reinterpret_cast<const char *>(values), length, '"');
        }
        if (length >= 0 || room > 0) return all(values, values + (length < 0 ? room : length), "[", "]");
        __is_class(T) && wants_fields ? any(*values) : grader_put("<a pointer>");
    }
    template <int N, int Size, class T> If<N == Size> parts(const T &) {}
    template <int N, int Size, class T> If<(N < Size)> parts(const T &tuple) {
        grader_put(N > 0 ? ", " : "");
        any(get<N>(tuple));
        parts<N + 1, Size>(tuple);
    }
    template <class T> void grader_field(const char *name, const T &value) {
        grader_put(is_first_field ? "." : ", .");
        grader_put(name);
        grader_put(" = ");
        any(value);
        is_first_field = false;
    }
    template <class T> auto own_text(const T &v, Rank<1>) -> decltype(void(stream << v), true) {
        has_own_text = true;
        if (wants_own_text) grader_flush(), void(stream << v), grader_flush();
        return wants_own_text;
    }
    template <class T> bool own_text(const T &, Rank<0>) { return false; }

    void show(grader_nothing, Rank<12>) {}
    template <class T> If<Number<T, decltype(nullptr)>::value != 0> show(const T &, Rank<12>) { grader_put("nullptr"); }
    template <class T> If<Scalar<T>::value != 0> show(const T &v, Rank<12>) { grader_scalar(Scalar<T>::value, &v); }
    template <class T, unsigned long N> void show(const T (&v)[N], Rank<12>) { row(v, N); }
    template <class T, class = T[1]> If<(sizeof(T) > 0)> show(T *const &v, Rank<11>) { row(v, 0); }
    template <class T> If<IsEnum<T>::value != 0> show(const T &v, Rank<10>) {
        const char *name = grader_enum_name(*this, &v);
        name ? grader_constant(name, static_cast<long>(v)) : any(static_cast<long long>(v));
    }
    template <class T> If<Scalar<typename T::traits_type::char_type>::value == 2 && sizeof(typename T::size_type) != 0>
    show(const T &v, Rank<9>) { grader_text(v.data(), v.size(), '"'); }
    template <class T, class = typename T::mapped_type> void show(const T &map, Rank<8>) {
        const char *gap = "";
        grader_put("{");
        for (const auto &entry : map) grader_put(gap), any(entry.first), grader_put(": "), any(entry.second), gap = ", ";
        grader_put("}");
    }
    template <class T, class = typename T::key_type> void show(const T &set, Rank<7>) { all(set.begin(), set.end(), "{", "}"); }
    template <class T> auto show(const T &v, Rank<6>) -> decltype(void(v.begin() != v.end()), void(*v.begin())) {
        all(v.begin(), v.end(), "[", "]");
    }
    template <class T> auto show(const T &v, Rank<5>) -> decltype(void(v.has_value()), void(v.value())) {
        v.has_value() ? any(v.value()) : grader_put("nullopt");
    }
    template <class T> auto show(const T &v, Rank<4>) -> decltype(void(grader_name(*this, &v))) {
        static char type;
        if (own_text(v, Rank<1>())) return;
        if (!wants_fields) return grader_put("<an object>");
        if (!grader_enter(&v, &type)) return;
        const char *later = shape;
        shape = "";
        grader_put(grader_name(*this, &v));
        grader_put("{");
        is_first_field = true;
        grader_fields(*this, &v);
        grader_put("}");
        shape = later;
        grader_leave();
    }
    template <class T, class = typename T::element_type> auto show(const T &v, Rank<3>) -> decltype(void(*v.get())) {
        row(v.get(), 0);
    }
    template <template <class...> class T, class... A> auto show(const T<A...> &v, Rank<2>) -> decltype(void(get<0>(v))) {
        grader_put("(");
        parts<0, sizeof...(A)>(v);
        grader_put(")");
    }
    template <class T> auto show(const T &v, Rank<3>) -> decltype(void(v.valueless_by_exception())) { show(v, Rank<0>()); }
    template <class T> void show(const T &v, Rank<0>) {
        if (!own_text(v, Rank<1>())) grader_put("<an object>");
    }
};

// Stands for std::cout in a program that has none.
struct grader_no_stream {};

template <class Stream, class T>
void grader_record(Stream &&stream, const char *word, const char *shape, bool wants_fields, const T &value) {
    Shower<Stream> shower{stream, shape, wants_fields, false, false, false};
    grader_start_record(word);
    shower.any(value);
    grader_end_record();
    if (!shower.has_own_text) return;
    grader_start_record("written");
    Shower<Stream>{stream, shape, wants_fields, true, false, false}.any(value);
    grader_end_record();
}

} // namespace grader_values
