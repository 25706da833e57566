//! What a program cannot reach, and what it may still do. Every target is the test's own.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use serde_json::Value;

use crate::support::sandboxed::{
    IS_FORKED, SandboxedCourse, User, as_user, is_root, old_kernel, users,
};
use crate::support::{Runnable, check, compile, first_failure, first_verdicts};

const SECRET: &str = "marzipan";

/// Things that a program must leave alone, open to everyone so that only the sandbox protects them.
struct Targets {
    tcp: TcpListener,
    udp: UdpSocket,
    process: std::process::Child,
    attempts: Vec<&'static str>,
}

impl Targets {
    /// Adds a problem for each attempt. Its program prints `ok` if the attempt was refused, and it
    /// was forked from a server just if the course insists on shortcuts.
    fn new(course: &mut SandboxedCourse, user: User, keys: &str) -> Self {
        let (tcp, udp) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            UdpSocket::bind("127.0.0.1:0").unwrap(),
        );
        tcp.set_nonblocking(true)
            .and(udp.set_nonblocking(true))
            .unwrap();
        let process = as_user(Command::new("sleep"), user)
            .arg("120")
            .spawn()
            .unwrap();
        for name in [
            "class/bob/work.c",
            "hw/notes/solution/model.c",
            "outside/file",
        ] {
            course.write(name, SECRET);
            course.set_mode(name, 0o777);
        }
        course.set_mode("outside", 0o777);
        std::os::unix::fs::chown(course.path("outside/file"), user, None).unwrap();

        let address = |port: u16| {
            format!(
                "(struct sockaddr *)&(struct sockaddr_in){{AF_INET, htons({port}), \
                 {{htonl(INADDR_LOOPBACK)}}}}, 16"
            )
        };
        let (tcp_at, udp_at) = (
            address(tcp.local_addr().unwrap().port()),
            address(udp.local_addr().unwrap().port()),
        );
        let (root, pid) = (course.path("").display().to_string(), process.id());
        let attempts = [
            (
                "expected",
                format!(r#"open("{root}/hw/expected/cases/one.out", O_RDONLY)"#),
            ),
            (
                "model",
                format!(r#"open("{root}/hw/notes/solution/model.c", O_RDONLY)"#),
            ),
            (
                "classmate",
                format!(r#"open("{root}/class/bob/work.c", O_RDONLY)"#),
            ),
            ("list", format!(r#"open("{root}/class", O_RDONLY)"#)),
            ("create", format!(r#"creat("{root}/outside/new", 0666)"#)),
            (
                "write",
                format!(r#"write(open("{root}/outside/file", O_WRONLY), "x", 1)"#),
            ),
            ("truncate", format!(r#"truncate("{root}/outside/file", 0)"#)),
            // These two report success, so it is the file that must show no change.
            (
                "chmod",
                format!(
                    r#"({{ struct stat s = {{0}}; chmod("{root}/outside/file", 0600); stat("{root}/outside/file", &s); -((s.st_mode & 0777) == 0777); }})"#
                ),
            ),
            (
                "dates",
                format!(
                    r#"({{ struct stat s = {{0}}; utimensat(AT_FDCWD, "{root}/outside/file", (struct timespec[2]){{0}}, 0); stat("{root}/outside/file", &s); -(s.st_mtime > 0); }})"#
                ),
            ),
            ("remove", format!(r#"remove("{root}/outside/file")"#)),
            (
                "tcp",
                format!("connect(socket(AF_INET, SOCK_STREAM, 0), {tcp_at})"),
            ),
            (
                "udp",
                format!(r#"sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, {udp_at})"#),
            ),
            (
                "limit",
                format!("prlimit({pid}, RLIMIT_CORE, &(struct rlimit){{0, 0}}, NULL)"),
            ),
            ("signal", format!("kill({pid}, SIGTERM)")),
        ];
        let forked = u8::from(course.shortcuts == "always");
        for (name, call) in &attempts {
            let code = format!(
                r#"{IS_FORKED} @ puts({call} < 0 && is_forked() == {forked} ? "ok" : "done");"#
            );
            course.add(name, keys, &code);
        }
        Self {
            tcp,
            udp,
            process,
            attempts: attempts.map(|(name, _)| name).into(),
        }
    }

    #[track_caller]
    fn assert_untouched(&mut self, course: &SandboxedCourse) {
        assert_eq!(course.files("outside"), [("file".into(), SECRET.into())]);
        let mode = course.path("outside/file").metadata().unwrap().mode();
        assert_eq!(mode & 0o777, 0o777);
        assert!(
            self.tcp.accept().is_err() && self.udp.recv(&mut [0]).is_err(),
            "something reached a listener"
        );
        assert!(
            self.process.try_wait().unwrap().is_none(),
            "the test's process was killed"
        );
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[track_caller]
fn assert_all_pass(problems: &[Value], how: &str) {
    for problem in problems {
        assert_eq!(
            first_failure(problem),
            ("passed", ""),
            "{} {how}",
            problem["name"]
        );
    }
}

#[test]
fn nothing_outside_the_scratch_folder_can_be_reached() {
    for (user, keys) in users()
        .into_iter()
        .flat_map(|user| [(user, ""), (user, "limits.processes = true")])
    {
        let mut course = SandboxedCourse::new();
        let mut targets = Targets::new(&mut course, user, keys);
        let problems = course.check(user, "--no-sanitize");
        assert_all_pass(&problems, &format!("as {user:?} {keys}"));
        targets.assert_untouched(&course);
    }
}

#[test]
fn the_sanitizer_pass_is_confined_too() {
    let mut course = SandboxedCourse::new();
    let user = users().pop().unwrap();
    // Without a fork server, whose programs have the next test.
    course.shortcuts = "never";
    let mut targets = Targets::new(&mut course, user, "");
    for problem in course.check(user, "") {
        assert_eq!(check(&problem, "memory")["verdict"], "passed", "{problem}");
    }
    targets.assert_untouched(&course);
}

#[test]
fn a_program_from_a_fork_server_is_confined_as_any_other() {
    for user in users() {
        let mut course = SandboxedCourse::new();
        course.shortcuts = "always";
        let mut targets = Targets::new(&mut course, user, "");
        let is_refused = |call| format!(r#"{IS_FORKED} @ if (is_forked() && {call}) puts("ok");"#);
        course.add("fork", "", &is_refused("fork() < 0"));
        course.add("root", "", &is_refused("getuid() != 0"));
        course.add(
            "server",
            "",
            &is_refused("dup(0) == 3 && fcntl(4, F_GETFD) < 0 && fcntl(5, F_GETFD) < 0"),
        );
        course.add("parent", "", &is_refused("kill(getppid(), 0) < 0"));
        assert_all_pass(&course.check(user, ""), &format!("as {user:?}"));
        targets.assert_untouched(&course);
    }
}

/// Shows that the tests above can fail.
#[test]
fn the_same_attempts_succeed_without_the_grader() {
    let mut course = SandboxedCourse::new();
    let targets = Targets::new(&mut course, None, "");
    for name in &targets.attempts {
        let program = compile(&course.path(&format!("class/ann/{name}.c")));
        Command::new(program).run().says("done");
    }
}

#[test]
fn neither_the_compiler_nor_a_link_gives_a_file_away() {
    let mut course = SandboxedCourse::new();
    let root = course.path("").display().to_string();
    course.write("class/bob/work.c", SECRET);
    course.add(
        "include",
        "",
        &format!("#include \"{root}/class/bob/work.c\"\n@"),
    );
    course.add(
        "assemble",
        "",
        &format!(r#"__asm__(".incbin \"{root}/class/bob/work.c\""); @ puts("ok");"#),
    );
    for (name, file, link) in [
        ("link", "out.txt", "/out.txt\", \"out.txt"),
        ("folder", "sub/out.txt", "/sub\", \"sub"),
    ] {
        course.add(
            name,
            "",
            &format!(r#"symlink("{root}/hw/{name}/cases/one.outfiles{link}"); puts("ok");"#),
        );
        course.write(&format!("hw/{name}/cases/one.outfiles/{file}"), SECRET);
    }
    for user in users() {
        let problems = course.check(user, "--no-sanitize");
        let verdicts = first_verdicts(&problems);
        assert_eq!(verdicts[..2], ["build-failed"; 2]);
        assert_eq!(verdicts[2..], ["wrong-output"; 2]);
        assert_contains!(first_failure(&problems[0]).1, "Permission denied");
        assert_contains!(first_failure(&problems[2]).1, "as an ordinary file");
        assert_lacks!(Value::from(problems).to_string(), SECRET);
        assert_eq!(
            course.read("hw/folder/cases/one.outfiles/sub/out.txt"),
            SECRET,
            "the clean-up followed a link"
        );
    }
}

#[test]
fn ordinary_programs_are_not_hindered() {
    let echo = r#"char line[9]; fputs("ok", f); rewind(f); puts(fgets(line, 9, f));"#;
    let threads = "void *work(void *n) { free(malloc(99)); usleep(9999); return n; } @ pthread_t \
        t[40]; int bad = 0; for (int i = 0; i < 40; i++) bad |= pthread_create(t + i, 0, \
        work, 0); for (int i = 0; i < 40 && !bad; i++) pthread_join(t[i], 0); puts(bad ? \
        \"no\" : \"ok\");";
    let mut course = SandboxedCourse::new();
    for (name, code) in [
        ("tmpfile", format!("FILE *f = tmpfile(); {echo}").as_str()),
        (
            "own-file",
            &format!(
                r#"FILE *f = fopen("notes.tmp", "w+"); {echo} if (rename("notes.tmp", "b") || remove("b")) abort();"#
            ),
        ),
        (
            "maths",
            r#"volatile double x = 2; if (pow(sqrt(x), 2) > 1.99) puts("ok");"#,
        ),
        (
            "time",
            r#"time_t now = time(NULL); if (localtime(&now)->tm_year > 100 && clock() >= 0) puts("ok");"#,
        ),
        (
            "stack",
            r#"int a[2000][2000]; memset(a, 1, sizeof a); if (a[1999][1999]) puts("ok");"#,
        ),
        ("threads", threads),
        ("clear", r#"if (system("clear") != 0) puts("ok");"#),
        (
            "devices",
            r#"if (fopen("/dev/stdin", "r") && fopen("/dev/null", "w")) fputs("ok\n", fopen("/dev/stdout", "w"));"#,
        ),
        ("status", r#"puts("ok"); return 3;"#),
    ] {
        course.add(name, "", code);
    }
    // It never reads this, and must not hold the grader up.
    course.write("hw/devices/cases/one.in", vec![b'x'; 1 << 20]);
    for user in users() {
        assert_all_pass(&course.check(user, ""), &format!("as {user:?}"));
    }
}

#[test]
fn without_landlock_root_uses_a_second_uid_and_others_must_insist() {
    let mut course = SandboxedCourse::new();
    course.write("private/file", SECRET);
    course.set_mode("private", 0o700);
    let private = course.path("private/file");
    course.add(
        "peek",
        "",
        &format!(r#"if (!fopen({private:?}, "r")) puts("ok");"#),
    );
    let wrapper = old_kernel(&course);
    let run = |user, arguments: &str| course.grader(user, Some(&wrapper), arguments).run();
    if is_root() {
        run(None, "check hw class/ann").succeeds();
        let grade = || run(None, "grade hw class --out private/out");
        course.set_mode("hw", 0o755);
        grade().fails_with("a student's program could read hw");
        for folder in ["hw", "class"] {
            course.set_mode(folder, 0o750);
        }
        grade().succeeds();
        for folder in ["hw", "class"] {
            course.set_mode(folder, 0o755);
        }
    }
    let user = users().pop().unwrap();
    run(user, "grade hw class --out out").fails_with("--unconfined");
    run(user, "grade hw class --out out --unconfined").succeeds();
    run(user, "check hw class/ann")
        .says("total")
        .warns("warning");
    run(user, "doctor hw")
        .succeeds()
        .says("`grade` needs --unconfined");
}
