//! An assignment made of small C programs, one to a problem, graded as this user and as an ordinary
//! one.

use std::fs;
use std::ops::Deref;
use std::os::unix::fs::MetadataExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::course::Course;
use super::programs::compile;
use super::run::Runnable;

const NOBODY: u32 = 65534;

/// Every program ends itself after a minute, so that a guard which fails cannot leave it running.
const PRELUDE: &str = "#define _GNU_SOURCE\n#include <arpa/inet.h>\n#include <fcntl.h>\n#include <math.h>\n\
    #include <pthread.h>\n#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n\
    #include <string.h>\n#include <sys/resource.h>\n#include <sys/stat.h>\n\
    #include <time.h>\n#include <unistd.h>\n";

/// A C function that tells whether the sanitizer's fork server started the program.
pub const IS_FORKED: &str = r#"int is_forked(void) {
    char own[999] = "";
    return readlink("/proc/self/exe", own, 998) > 0 && strstr(own, "/host") != NULL;
}"#;

/// Makes `landlock_create_ruleset` fail as it does on an old kernel, and then runs its arguments.
const OLD_KERNEL: &str = r#"
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>
int main(int argc, char **argv) {
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ, 444, 0, 1),
        BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS),
        BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {4, code};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 99;
    execvp(argv[1], argv + 1);
    return 98;
}
"#;

/// Who runs the grader. `None` is whoever runs the tests.
pub type User = Option<u32>;

pub fn is_root() -> bool {
    fs::metadata("/proc/self").is_ok_and(|own| own.uid() == 0)
}

pub fn users() -> Vec<User> {
    if is_root() {
        vec![None, Some(NOBODY)]
    } else {
        vec![None]
    }
}

pub fn as_user(mut command: Command, user: User) -> Command {
    if let Some(id) = user {
        command.uid(id).gid(id).env("PATH", "/usr/bin:/bin");
    }
    command
}

/// A program that runs its arguments as if the kernel had no Landlock.
pub fn old_kernel(course: &Course) -> PathBuf {
    course.write("old-kernel.c", OLD_KERNEL);
    compile(&course.path("old-kernel.c"))
}

pub struct SandboxedCourse {
    inner: Course,
    manifest: String,
    /// The value of `GRADER_SHORTCUTS`.
    pub shortcuts: &'static str,
}

impl Deref for SandboxedCourse {
    type Target = Course;

    fn deref(&self) -> &Course {
        &self.inner
    }
}

impl SandboxedCourse {
    pub fn new() -> Self {
        let course = Self {
            inner: Course::new(),
            manifest: "format = 1\n".to_owned(),
            shortcuts: "",
        };
        // The target folder may be in a home that an ordinary user cannot enter.
        let (grader, copy) = (env!("CARGO_BIN_EXE_grader"), course.path("grader"));
        if fs::hard_link(grader, &copy).is_err() {
            Command::new("cp").arg(grader).arg(&copy).run().succeeds();
        }
        course.set_mode("", 0o777);
        course.set_mode("tmp", 0o777);
        course
    }

    /// Adds a problem whose one case expects `ok`, and an answer. Text before `@` in `code` goes
    /// above `main`.
    pub fn add(&mut self, name: &str, keys: &str, code: &str) {
        let (above, body) = code.split_once('@').unwrap_or(("", code));
        self.manifest +=
            &format!("[[problem]]\nname = '{name}'\npoints = 1\nfiles = ['{name}.c']\n{keys}\n");
        self.write("hw/assignment.toml", &self.manifest);
        self.write(&format!("hw/{name}/cases/one.out"), "ok\n");
        self.write(
            &format!("class/ann/{name}.c"),
            format!("{PRELUDE}{above}\nint main(void) {{\nalarm(60);\n{body}\n}}\n"),
        );
    }

    /// The grader, started through `wrapper` if there is one.
    pub fn grader(&self, user: User, wrapper: Option<&Path>, arguments: &str) -> Command {
        let grader = self.path("grader");
        let mut command = Command::new(wrapper.unwrap_or(&grader));
        command
            .args(wrapper.map(|_| &grader))
            .args(arguments.split_whitespace());
        command
            .current_dir(self.path(""))
            .env("GRADER_SHORTCUTS", self.shortcuts)
            .env("TMPDIR", self.path("tmp"));
        as_user(command, user)
    }

    /// Each problem's result, once it is known that nothing was left behind.
    #[track_caller]
    pub fn check(&self, user: User, flags: &str) -> Vec<Value> {
        let arguments = format!("check hw class/ann --format json --no-diagnose {flags}");
        let problems = self.grader(user, None, &arguments).run().problems();
        assert_eq!(
            (self.processes(), self.scratch_folders()),
            (0, 0),
            "processes and folders left behind"
        );
        problems
    }

    /// How many processes are at work in this course's scratch folders.
    pub fn processes(&self) -> usize {
        self.processes_named("")
    }

    pub fn processes_named(&self, name: &str) -> usize {
        let scratch = self.path("tmp").canonicalize().unwrap();
        let inside = |process: &PathBuf| {
            fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(&scratch))
        };
        let named = |process: &PathBuf| {
            fs::read_to_string(process.join("comm")).is_ok_and(|own| own.starts_with(name))
        };
        fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|entry| entry.path())
            .filter(inside)
            .filter(named)
            .count()
    }

    pub fn scratch_folders(&self) -> usize {
        fs::read_dir(self.path("tmp")).unwrap().count()
    }
}
