/* Loaded into every C, C++ and Rust program that the grader runs on Linux.
 *
 * It writes out what a dying program had printed, and leaves a note of why it died: the grader sees
 * the same signal for a null pointer as for endless recursion. It also moves temporary files into the
 * program's own folder, since /tmp is out of its reach.
 *
 * A student's function may have the name of any in the C library, and would be called in its place.
 * So this avoids the likely ones, such as open, write and raise. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

/* Under names that no program's global has. */
#ifdef __GLIBC__
extern __typeof__(sigaction) __sigaction;
#define sigaction(...) __sigaction(__VA_ARGS__)
#endif
#define getenv secure_getenv

#define MB (1024UL * 1024)

static char notes[4096];
static char handler_stack[64 * 1024];
static unsigned long stack_top;
static pthread_t main_thread;

static void note(const char *word) {
    int file = openat(AT_FDCWD, notes, O_WRONLY | O_CREAT | O_APPEND, 0644);
    if (file >= 0) dprintf(file, "%s\n", word);
}

/* The stack pointer tells this best: a huge array takes it, and the address, far into other memory. */
static int is_past_the_stack(unsigned long address, const ucontext_t *context) {
    struct rlimit stack;
#if defined(__x86_64__)
    address = context->uc_mcontext.gregs[REG_RSP];
#elif defined(__aarch64__)
    address = context->uc_mcontext.sp;
#endif
    if (!pthread_equal(pthread_self(), main_thread) || getrlimit(RLIMIT_STACK, &stack) != 0) return 0;
    return address > 65536 && address < stack_top && stack_top - address > stack.rlim_cur - MB;
}

static void last_words(int number, siginfo_t *info, void *context) {
    int error = errno;
    if (error == ENOMEM) note("out-of-memory");
    if (feof_unlocked(stdin)) note("end-of-input");
    if (number == SIGSEGV && info->si_code != SI_KERNEL) {
        if ((unsigned long)info->si_addr < 65536) note("null-pointer");
        if (is_past_the_stack((unsigned long)info->si_addr, context)) note("stack-overflow");
    }
    fflush_unlocked(stdout);
    pthread_kill(pthread_self(), number);
}

/* The grader asks for this while the program waits for input, to learn what has been printed so far. */
/* std::cout and std::ostream::flush, which only a C++ program has. */
extern char _ZSt4cout[] __attribute__((weak));
extern void *_ZNSo5flushEv(void *stream) __attribute__((weak));

static void flush_output(int number) {
    int error = errno;
    (void)number;
    fflush_unlocked(stdout);
    /* The first word of a stream is 0 until it has been constructed. */
    if (_ZNSo5flushEv != NULL && _ZSt4cout != NULL && *(void **)_ZSt4cout != NULL) _ZNSo5flushEv(_ZSt4cout);
    errno = error;
}

static void before_fork(void) {
    static int noted;
    if (!noted) note("fork");
    noted = 1;
}

__attribute__((constructor)) static void start(void) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGXCPU};
    const char *path = getenv("GRADER_NOTES");
    stack_t stack = {.ss_sp = handler_stack, .ss_size = sizeof handler_stack};
    struct sigaction action = {.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    struct sigaction flush = {.sa_handler = flush_output, .sa_flags = SA_RESTART | SA_ONSTACK};

    sigaction(SIGWINCH, &flush, NULL);
    /* Without a file for notes, a sanitizer is watching, and reports crashes itself. */
    if (path == NULL) return;
    snprintf(notes, sizeof notes, "%s", path);
    stack_top = (unsigned long)__builtin_frame_address(0);
    main_thread = pthread_self();
    action.sa_sigaction = last_words;
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
    pthread_atfork(before_fork, NULL, NULL);
#ifdef __GLIBC__
    {
        /* Threads get the usual stack, not the large one that main has. */
        pthread_attr_t usual;
        pthread_attr_init(&usual);
        pthread_attr_setstacksize(&usual, 8 * MB);
        pthread_setattr_default_np(&usual);
    }
#endif
}

/* What programs take their random seeds from is made the same in every run. GRADER_SALT changes it. */
static unsigned long long salt(void) {
    const char *text = getenv("GRADER_SALT");
    return text == NULL ? 0 : strtoull(text, NULL, 10);
}

/* The clock starts at noon on the first day of this year, when it is first read, and then runs as usual. */
static long long nanoseconds(void) {
    static long long shift;
    struct timespec real;
    long long now;
    syscall(SYS_clock_gettime, CLOCK_REALTIME, &real);
    now = real.tv_sec * 1000000000LL + real.tv_nsec;
    if (shift == 0) {
        struct tm date;
        gmtime_r(&real.tv_sec, &date);
        shift = now - ((real.tv_sec / 86400 - date.tm_yday) * 86400 + 43200 + 97 * salt()) * 1000000000LL;
    }
    return now - shift;
}

time_t time(time_t *result) {
    time_t now = nanoseconds() / 1000000000LL;
    if (result != NULL) *result = now;
    return now;
}

static unsigned next_random(void) {
    static unsigned long long state;
    state = state * 6364136223846793005ULL + 1442695040888963407ULL + (salt() << 40);
    return state >> 32;
}

ssize_t getrandom(void *buffer, size_t length, unsigned flags) {
    (void)flags;
    for (size_t i = 0; i < length; i++) ((unsigned char *)buffer)[i] = next_random() >> 24;
    return length;
}

/* std::chrono::system_clock::now() and std::random_device, by the names that libstdc++ gives them. */
long long _ZNSt6chrono3_V212system_clock3nowEv(void) {
    return nanoseconds();
}

unsigned _ZNSt13random_device9_M_getvalEv(void) {
    return next_random();
}

/* GoogleTest captures a stream in a file there. The name keeps its length. */
int mkstemp(char *name) {
    if (strncmp(name, "/tmp/", 5) == 0) memcpy(name, ".////", 5);
    return mkostemp(name, 0);
}

FILE *tmpfile(void) {
    char name[] = "tmpfile-XXXXXX";
    int file = mkstemp(name);
    if (file < 0) return NULL;
    unlinkat(AT_FDCWD, name, 0);
    return fdopen(file, "w+b");
}

#ifdef __GLIBC__
FILE *tmpfile64(void) {
    return tmpfile();
}
#endif

char *tmpnam(char name[L_tmpnam]) {
    static char own[L_tmpnam];
    static unsigned made;
    if (name == NULL) name = own;
    snprintf(name, L_tmpnam, "tmpnam-%u", made++);
    return name;
}
