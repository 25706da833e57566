/* The far end of fork_server.rs: what makes a runtime that has already started into a fork server.
 *
 * The server itself never reads or runs a student's code. Each of its children confines itself in
 * the steps of `confine` in mod.rs, with the rules that the supervisor sends, and only then returns. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LANDLOCK_RESTRICT_SELF 446
#define MOST_FILES 4
#define MOST_WORDS 1024

/* After the filter come the folder and the arguments, each ended by a zero byte. */
static struct {
    unsigned supervisor, uid, gid, filter_length;
    char rest[128 * 1024];
} order;
static char *words[MOST_WORDS + 1];
static int channel;

/* Whatever is written to the channel is the grader's failure, and not the program's. */
static void must(int worked, const char *step) {
    if (worked) return;
    dprintf(channel, "cannot %s: %s", step, strerror(errno));
    _exit(2);
}

/* Receives at most `size` bytes, and the open files that come with them. Returns how many bytes. */
static ssize_t receive(int socket, void *bytes, size_t size, int files[MOST_FILES]) {
    union { struct cmsghdr header; char room[CMSG_SPACE(MOST_FILES * sizeof(int))]; } control = {0};
    struct iovec part = {bytes, size};
    struct msghdr message = {.msg_iov = &part, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    ssize_t length = recvmsg(socket, &message, 0);
    if (length <= 0 || message.msg_controllen == 0) return 0;
    memcpy(files, CMSG_DATA(&control.header), control.header.cmsg_len - CMSG_LEN(0));
    return length;
}

static void confine(int ruleset) {
    struct __user_cap_header_struct version = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[2] = {{0}};
    struct sock_fprog filter = {order.filter_length, (struct sock_filter *)order.rest};
    if (order.uid != 0) {
        must(syscall(SYS_setgroups, 0, NULL) == 0, "leave the groups");
        must(syscall(SYS_setresgid, order.gid, order.gid, order.gid) == 0, "change to a second group");
        must(syscall(SYS_setresuid, order.uid, order.uid, order.uid) == 0, "change to a second user");
    }
    must(syscall(SYS_capset, &version, none) == 0, "drop capabilities");
    must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "give up new privileges");
    /* A change of uid clears these two. `exec` would have set the first again. */
    must(prctl(PR_SET_DUMPABLE, 1, 0, 0, 0) == 0, "open its own /proc");
    must(prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0) == 0, "arrange to die with the supervisor");
    must((unsigned)getppid() == order.supervisor, "find the supervisor");
    must(syscall(LANDLOCK_RESTRICT_SELF, ruleset, 0) == 0, "apply Landlock");
    must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0) == 0, "apply seccomp");
}

static char **become_program(void) {
    int files[MOST_FILES] = {-1, -1, -1, -1}, own = getpid(), count = 0;
    ssize_t length, more;
    char *word;
    must(setpgid(0, 0) == 0 && write(channel, &own, sizeof own) == sizeof own, "answer");
    length = receive(channel, &order, sizeof order - 1, files);
    must(length > 0, "read its order");
    while ((more = read(channel, (char *)&order + length, sizeof order - 1 - length)) > 0) length += more;
    word = order.rest + order.filter_length * sizeof(struct sock_filter);
    for (; word < (char *)&order + length && count < MOST_WORDS; word += strlen(word) + 1) words[count++] = word;

    /* This also closes the server's socket, which is its stdin. */
    for (int i = 0; i < 3; i++) must(dup2(files[i], i) == i && close(files[i]) == 0, "take its streams");
    umask(022);
    must(chdir(words[0]) == 0, "enter its folder");
    must(setenv("HOME", words[0], 1) == 0 && setenv("TMPDIR", words[0], 1) == 0, "set its environment");
    confine(files[3]);
    close(files[3]);
    close(channel);
    return words + 1;
}

/* Returns once in each child, confined, with its arguments. The server ends when its stdin does. */
char **grader_serve(void) {
    int files[MOST_FILES];
    char request;
    while (receive(STDIN_FILENO, &request, 1, files) == 1) {
        channel = files[0];
        /* The child is the supervisor's, which watches it and waits for it like any other. */
        if (syscall(SYS_clone, CLONE_PARENT | SIGCHLD, 0, 0, 0, 0) == 0) return become_program();
        close(channel);
    }
    _exit(0);
}
