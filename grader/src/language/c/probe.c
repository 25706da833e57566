/* Put in front of a C or C++ source that has probes. It includes no header, since a student's name
 * may clash with one of the library's. ../probe/trace.rs reads what it prints. */
#ifdef __cplusplus
extern "C"
#endif
int dprintf(int, const char *, ...);

#ifdef __cplusplus
extern "C"
#endif
int grader_probe_open(const char *, int, ...) __asm__("open");

static int grader_probe_file = 2, grader_probe_points;
static unsigned long grader_probe_turns[256], grader_probe_records[256];
static char grader_probe_told[256];

static void grader_probe_enter(int site) {
    if (grader_probe_told[site]) dprintf(grader_probe_file, "\n@probe left %d\n", site);
    grader_probe_told[site] = 0;
    grader_probe_turns[site] = 0;
}

static int grader_probe_is_due(int site) {
    unsigned long turn = ++grader_probe_turns[site], first = turn & ~3UL;
    if (turn <= grader_probe_records[site]) return 0;
    grader_probe_records[site] = turn;
    if (turn == 1UL << 25) __builtin_trap();
    if (first & (first - 1)) return 0;
    grader_probe_told[site] = 1;
    dprintf(grader_probe_file, "\n@probe turn %d %lu\n", site, turn);
    return 1;
}

static int grader_probe_at(int site) {
    /* The flags are O_WRONLY, O_CREAT and O_APPEND. */
    if (grader_probe_points++ == 0) grader_probe_file = grader_probe_open(".grader-values", 02101, 0644);
    if (grader_probe_points > 800) __builtin_trap();
    dprintf(grader_probe_file, "@probe turn %d 0\n", site);
    return 1;
}

/* Whether it holds the pattern with which gcc or clang fills a variable that has no value. */
static int grader_probe_is_unset(const volatile void *start, unsigned long size) {
    const volatile unsigned char *bytes = (const volatile unsigned char *)start;
    unsigned long same = 0;
    while (same < size && bytes[same] == bytes[0]) same++;
    return same == size && (bytes[0] == 0xFE || bytes[0] == 0xAA);
}

static const char *grader_probe_item(const char *name, unsigned index) {
    static char whole[64];
    __builtin_snprintf(whole, sizeof whole, "%.40s[%u]", name, index);
    return whole;
}

static void grader_probe_unread(int site, const char *next) {
    dprintf(grader_probe_file, "\n@probe value site\t%d\n", site);
    if (*next) dprintf(grader_probe_file, "@probe value detail\t%s\n", next);
    __builtin_trap();
}

static void grader_probe_signed(const char *name, long long value) {
    dprintf(grader_probe_file, "@probe value %s\t%lld\n", name, value);
}

static void grader_probe_unsigned(const char *name, unsigned long long value) {
    dprintf(grader_probe_file, "@probe value %s\t%llu\n", name, value);
}

static void grader_probe_real(const char *name, double value) {
    dprintf(grader_probe_file, "@probe value %s\t%.15g\n", name, value);
}

static void grader_probe_letter(const char *name, char value) {
    if (value >= ' ' && value <= '~') dprintf(grader_probe_file, "@probe value %s\t'%c'\n", name, value);
    else if (value == '\n') dprintf(grader_probe_file, "@probe value %s\t'\\n'\n", name);
    else grader_probe_signed(name, value);
}

#define grader_probe_TYPES(X) \
    X(char, letter) X(short, signed) X(int, signed) X(long, signed) X(long long, signed) \
    X(unsigned, unsigned) X(unsigned long, unsigned) X(unsigned long long, unsigned) \
    X(float, real) X(double, real)

#ifdef __cplusplus
template <class T> static void grader_probe_value(const char *, const T &) {}
#define grader_probe_OVERLOAD(type, kind) \
    static void grader_probe_value(const char *name, type value) { \
        grader_probe_##kind(name, value); \
    }
grader_probe_TYPES(grader_probe_OVERLOAD)
grader_probe_OVERLOAD(bool, signed)
#else
static void grader_probe_other(const char *name, ...) { (void)name; }
#define grader_probe_CHOICE(type, kind) type: grader_probe_##kind,
#define grader_probe_value(name, value) _Generic((value), _Bool: grader_probe_signed, \
    grader_probe_TYPES(grader_probe_CHOICE) default: grader_probe_other)(name, value)
#endif

#ifdef __cplusplus
/* A string, a vector, and anything else. The last argument prefers them in that order. */
template <class T>
static auto grader_probe_object(const char *name, const T &text, int) -> decltype(void(text.c_str())) {
    dprintf(grader_probe_file, "@probe value %s\t\"%.80s\"\n", name, text.c_str());
}
template <class T>
static auto grader_probe_object(const char *name, const T &all, long) -> decltype(void(all.capacity())) {
    for (unsigned i = 0; i < 12 && i < all.size(); i++) grader_probe_value(grader_probe_item(name, i), all[i]);
}
template <class T> static void grader_probe_object(const char *name, const T &value, ...) {
    grader_probe_value(name, value);
}
#define grader_probe_any(name, value) grader_probe_object(name, value, 0)
#else
#define grader_probe_any grader_probe_value
#endif

#define grader_probe_held(name, value) (grader_probe_is_unset(&(value), sizeof(value)) \
    ? (void)dprintf(grader_probe_file, "@probe value %s\t?\n", name) : grader_probe_any(name, value))
#define grader_probe_items(name, all) \
    for (unsigned grader_probe_i = 0; grader_probe_i < 12 && grader_probe_i < sizeof(all) / sizeof *(all); grader_probe_i++) \
        grader_probe_held(grader_probe_item(name, grader_probe_i), (all)[grader_probe_i])
