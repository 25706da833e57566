/* Linked into a C, C++ or Rust program, to run it thousands of times in one process.
 *
 * Before main it saves the program's memory, and after each run it puts that back, which takes far
 * less time than a fork. run/trial.rs describes the plan that it reads and the results that it writes.
 *
 * A student's function may have the name of any in the C library, so this calls the system directly. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#ifndef __GLIBC__
#error Only glibc is known to keep all its state in the memory that is saved here.
#endif

#define MOST_SITES 8192
#define MOST_REGIONS 64
#define MOST_SAVED (16L << 20)
#define MOST_PRINTED 65536
#define STACK_SIZE (256 * 1024)
/* About how many microseconds a test framework takes to register its tests and to choose one. */
#define STARTING_TESTS 500
enum { CRASHED = -1, ENDLESS = -2 };

/* All that outlives a run. It is mapped apart from what is saved. */
static struct {
    struct { char *start, *copy; long size; } regions[MOST_REGIONS];
    int region_count, end, is_running;
    long saved, fuel, run, run_at_alarm, fuel_at_alarm;
    char *heap_end;
    int choices[MOST_SITES];
    char reached[MOST_SITES];
    char printed[MOST_PRINTED], record[MOST_PRINTED + 8 * MOST_SITES];
    ucontext_t before_main, scheduler, after_run;
    char scheduler_stack[STACK_SIZE], signal_stack[STACK_SIZE];
} *state;

int grader_picked;

static void end_run(int end) {
    state->end = end;
    state->is_running = 0;
    setcontext(&state->after_run);
}

int grader_pick(int site) {
    if (state == NULL || site >= MOST_SITES) return 0;
    state->reached[site] = 1;
    return grader_picked = state->choices[site];
}

/* std::cout and std::ostream::flush, which only a C++ program has. */
extern char _ZSt4cout[] __attribute__((weak));
extern void *_ZNSo5flushEv(void *stream) __attribute__((weak));

/* grader_run_tests, which only a test framework's driver has. */
extern int _Z16grader_run_testsv(void) __attribute__((weak));

static void flush_and_end(int end) {
    state->end = end;
    if (_ZNSo5flushEv != NULL && _ZSt4cout != NULL && *(void **)_ZSt4cout != NULL) _ZNSo5flushEv(_ZSt4cout);
    fflush_unlocked(stdout);
    end_run(end);
}

static void at_exit(int status, void *unused) {
    (void)unused;
    flush_and_end(status & 255);
}

void grader_step(void) {
    if (state == NULL || --state->fuel >= 0) return;
    flush_and_end(ENDLESS);
}

static void at_signal(int number) {
    if (number == SIGPROF) {
        /* Only a loop that counts no steps, such as one in a macro, is ended by the clock. */
        int has_moved = state->run != state->run_at_alarm || state->fuel != state->fuel_at_alarm;
        state->run_at_alarm = state->run;
        state->fuel_at_alarm = state->fuel;
        if (has_moved || !state->is_running) return;
        state->fuel -= 2000000;
        end_run(ENDLESS);
    }
    if (!state->is_running) _exit(1);
    /* The flush may crash too. */
    if (state->end == CRASHED) end_run(CRASHED);
    flush_and_end(CRASHED);
}

static void *map(long size, int file) {
    int flags = file < 0 ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_PRIVATE;
    void *start = (void *)syscall(SYS_mmap, NULL, size, PROT_READ | PROT_WRITE, flags, file, 0L);
    if (start == MAP_FAILED) _exit(1);
    return start;
}

static void add_region(char *start, char *end) {
    if (start >= end) return;
    state->saved += end - start;
    if (state->region_count == MOST_REGIONS || state->saved > MOST_SAVED) _exit(1);
    state->regions[state->region_count].start = start;
    state->regions[state->region_count++].size = end - start;
}

static int add_regions_of(struct dl_phdr_info *object, size_t size, void *unused) {
    const ElfW(Phdr) *first = object->dlpi_phdr, *last = first + object->dlpi_phnum, *part;
    char *base = (char *)object->dlpi_addr, *sealed_start = NULL, *sealed_end = NULL;
    (void)size, (void)unused;
    for (part = first; part < last; part++) {
        if (part->p_type != PT_GNU_RELRO) continue;
        sealed_start = base + part->p_vaddr;
        sealed_end = sealed_start + part->p_memsz;
    }
    for (part = first; part < last; part++) {
        char *start = base + part->p_vaddr, *end = start + part->p_memsz, *own = object->dlpi_tls_data;
        if (part->p_type == PT_TLS && own != NULL) add_region(own, own + part->p_memsz);
        if (part->p_type != PT_LOAD || !(part->p_flags & PF_W)) continue;
        add_region(start < sealed_end && sealed_start < end ? sealed_end : start, end);
    }
    return 0;
}

static void restore(void) {
    int has_grown = sbrk(0) != state->heap_end;
    if (has_grown) syscall(SYS_brk, state->heap_end);
    for (int i = 0; i < state->region_count; i++) {
        memcpy(state->regions[i].start, state->regions[i].copy, state->regions[i].size);
    }
}

static long next_number(char **text) {
    long number = 0;
    for (; **text >= '0' && **text <= '9'; ++*text) number = 10 * number + **text - '0';
    ++*text;
    return number;
}

static int open_file(const char *name, int flags) {
    return syscall(SYS_openat, AT_FDCWD, name, flags, 0644);
}

static void use_input(long number) {
    char name[64];
    int file;
    snprintf(name, sizeof name, ".grader-input-%ld", number);
    file = open_file(name, O_RDONLY);
    syscall(SYS_dup3, file, 0, 0);
    /* What is written to stderr then goes nowhere. */
    syscall(SYS_dup3, file, 2, 0);
    syscall(SYS_close, file);
}

static void run_once(void) {
    state->run++;
    state->end = 0;
    state->is_running = 1;
    swapcontext(&state->after_run, &state->before_main);
    restore();
}

/* Each pair in the text is a site and its choice. */
static void choose(char *text, const char *end, int is_on) {
    while (text < end) {
        long site = next_number(&text), choice = next_number(&text);
        state->choices[site % MOST_SITES] = is_on ? choice : 0;
    }
}

/* What a test framework's driver has left stands for the output. */
static long take_test_results(void) {
    int file = open_file(".grader-tests", O_RDWR);
    long length = syscall(SYS_read, file, state->printed, MOST_PRINTED);
    syscall(SYS_ftruncate, file, 0L);
    syscall(SYS_close, file);
    return length;
}

static void schedule(void) {
    int plan_file = open_file(".grader-plan", O_RDONLY), ends[2];
    int results = open_file(".grader-results", O_WRONLY | O_CREAT | O_APPEND);
    long plan_size = syscall(SYS_lseek, plan_file, 0L, SEEK_END), open_input = -1;
    char *plan = map(plan_size, plan_file), *plan_end = plan + plan_size;
    int has_tests = _Z16grader_run_testsv != NULL;
    long overhead = state->saved / 20000 + (has_tests ? STARTING_TESTS : 0);

    for (int i = 0; i < state->region_count; i++) {
        state->regions[i].copy = map(state->regions[i].size, -1);
        memcpy(state->regions[i].copy, state->regions[i].start, state->regions[i].size);
    }
    syscall(SYS_pipe2, ends, O_NONBLOCK);
    syscall(SYS_dup3, ends[1], 1, 0);

    while (*plan++ != '\n') continue;
    while (plan < plan_end) {
        long input = next_number(&plan), fuel = next_number(&plan), most = next_number(&plan);
        long wants_marks = next_number(&plan), length = next_number(&plan), printed, steps;
        char *record = state->record;

        if (input != open_input) use_input(open_input = input);
        syscall(SYS_lseek, 0, 0L, SEEK_SET);
        if (wants_marks) memset(state->reached, 0, MOST_SITES);
        choose(plan, plan + length, 1);
        state->fuel = fuel;
        run_once();
        choose(plan, plan + length, 0);
        plan += length;
        for (int file = ends[1] + 1; syscall(SYS_close, file) == 0; file++) continue;

        printed = syscall(SYS_read, ends[0], state->printed, MOST_PRINTED);
        if (has_tests) printed = take_test_results();
        printed = printed < 0 ? 0 : printed > most ? most : printed;
        steps = fuel - state->fuel;
        record += sprintf(record, "%d %ld %ld %ld", state->end, steps, overhead, printed);
        for (int site = 0; wants_marks && site < MOST_SITES; site++) {
            if (state->reached[site]) record += sprintf(record, " %d", site);
        }
        *record++ = '\n';
        memcpy(record, state->printed, printed);
        syscall(SYS_write, results, state->record, record + printed - state->record);
    }
    _exit(0);
}

/* This goes before the constructors of the program's own variables. */
__attribute__((constructor(101))) static void start(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF};
    struct sigaction action = {.sa_handler = at_signal, .sa_flags = SA_ONSTACK | SA_NODEFER | SA_RESTART};
    struct itimerval alarm = {{0, 50000}, {0, 50000}};
    stack_t signal_stack = {.ss_size = STACK_SIZE};
    void *volatile block;

    state = map(sizeof *state, -1);
    signal_stack.ss_sp = state->signal_stack;
    sigaltstack(&signal_stack, NULL);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) sigaction(signals[i], &action, NULL);
    syscall(SYS_setitimer, ITIMER_PROF, &alarm, NULL);
    on_exit(at_exit, NULL);

    /* The heap is kept in one piece, with room for the streams' buffers. */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TOP_PAD, 24 * 1024);
    block = malloc(1);
    free(block);
    state->heap_end = sbrk(0);
    #if __GLIBC_PREREQ(2, 33)
    add_region(state->heap_end - mallinfo2().arena, state->heap_end);
#else
    add_region(state->heap_end - mallinfo().arena, state->heap_end);
#endif
    add_region((char *)__builtin_frame_address(0) - 2048, (char *)getauxval(AT_EXECFN));
    dl_iterate_phdr(add_regions_of, NULL);

    getcontext(&state->scheduler);
    state->scheduler.uc_stack = (stack_t){.ss_sp = state->scheduler_stack, .ss_size = STACK_SIZE};
    makecontext(&state->scheduler, schedule, 0);
    swapcontext(&state->before_main, &state->scheduler);
}
