/* Put in front of a C or C++ source that has probes. It includes no header, since a student's name
 * may clash with one of the library's. ../probe/trace.rs reads what it prints. */
#ifdef __cplusplus
extern "C"
#endif
int dprintf(int, const char *, ...);

static unsigned long grader_probe_turns[256], grader_probe_records[256];
static char grader_probe_told[256];

static void grader_probe_enter(int site) {
    if (grader_probe_told[site]) dprintf(2, "\n@probe left %d\n", site);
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
    dprintf(2, "\n@probe turn %d %lu\n", site, turn);
    return 1;
}

static void grader_probe_unread(int site, const char *next) {
    dprintf(2, "\n@probe value site\t%d\n", site);
    if (*next) dprintf(2, "@probe value detail\t%s\n", next);
    __builtin_trap();
}

static void grader_probe_signed(const char *name, long long value) {
    dprintf(2, "@probe value %s\t%lld\n", name, value);
}

static void grader_probe_unsigned(const char *name, unsigned long long value) {
    dprintf(2, "@probe value %s\t%llu\n", name, value);
}

static void grader_probe_real(const char *name, double value) {
    dprintf(2, "@probe value %s\t%.15g\n", name, value);
}

static void grader_probe_letter(const char *name, char value) {
    if (value >= ' ' && value <= '~') dprintf(2, "@probe value %s\t'%c'\n", name, value);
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
