//! Programs that run away are stopped and told why, and the grader goes on and leaves nothing
//! behind.

use std::collections::HashSet;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::sandboxed::{SandboxedCourse, users};
use crate::support::{NO_SEARCH, Run, Runnable, check, eventually, first_failure, first_verdicts};

const QUICK: &str = "limits = { seconds = 0.4 }";
const ROOMY: &str = "limits = { seconds = 5, memory_mb = 64 }";
const FORKING: &str = "limits = { seconds = 5, processes = true }";

/// Name, keys, program, verdict, and words of the message.
#[rustfmt::skip]
const MISHAPS: [(&str, &str, &str, &str, &str); 17] = [
    ("loop", QUICK, "for (;;);", "timed-out", "condition never becomes false"),
    ("sleep", QUICK, "sleep(50);", "timed-out", "asleep"),
    ("input", QUICK, "while (getchar() != 'q');", "timed-out", "end of the input"),
    ("stdout", ROOMY, r#"for (;;) puts("again");"#, "too-much-output", "printed far more"),
    ("stderr", ROOMY, r#"for (;;) fputs("a debugging line\n", stderr);"#, "too-much-output", "on stderr"),
    ("file", ROOMY, r#"FILE *f = fopen("log", "w"); for (int i = 0; i < 9999999; i++) fputs("and again and again\n", f);"#, "too-much-output", "to files"),
    ("folders", ROOMY, r#"for (int i = 0; i < 5000; i++) { mkdir("locked", 0); mkdir("d", 0700); chdir("d"); } pause();"#, "too-much-output", "to files"),
    ("malloc", ROOMY, "for (int i = 0; i < 900; i++) memset(malloc(1 << 20), 1, 1 << 20); pause();", "crashed", "64 MB of memory"),
    ("untouched", ROOMY, "for (int i = 0; i < 999; i++) *(char *)malloc(1 << 24) = 1;", "crashed", "64 MB of memory"),
    ("recursion", "", "int f(int n) { return f(n + 1) + 1; } @ f(0);", "crashed", "base case"),
    ("null", "", r#"printf("so far"); int *volatile p = NULL; *p = 1;"#, "crashed", "null pointer"),
    ("wild", "", "*(volatile int *)0x10000000 = 1;", "crashed", "not its own"),
    ("divide", "", "volatile int zero = 0; if (7 / zero == 0) raise(SIGFPE);", "crashed", "by zero"),
    ("abort", "", "abort();", "crashed", "aborted"),
    ("fork", QUICK, "for (int i = 0; i < 6; i++) fork(); for (;;);", "timed-out", "fork, which is not allowed"),
    ("forks", FORKING, "for (int i = 0; i < 7; i++) fork(); sleep(50);", "crashed", "too many processes"),
    ("compiler", "", "#include \"/dev/zero\"\n@", "build-failed", "The compiler was stopped"),
];

#[test]
fn each_mishap_gets_its_verdict_and_its_own_message() {
    let mut course = SandboxedCourse::new();
    MISHAPS
        .iter()
        .for_each(|(name, keys, code, ..)| course.add(name, keys, code));
    course.add(
        "child",
        FORKING,
        r#"if (fork() == 0) { setsid(); sleep(50); } else puts("ok");"#,
    );
    for user in users() {
        let problems = course.check(user, "--no-sanitize");
        for (problem, (name, _, _, verdict, words)) in problems.iter().zip(MISHAPS) {
            let (given, message) = first_failure(problem);
            assert!(
                given == verdict && message.contains(words),
                "{name} as {user:?}: {given}: {message}"
            );
            assert_eq!(problem["score"], 0.0, "{name}");
        }
        let messages: HashSet<_> = problems[..MISHAPS.len()]
            .iter()
            .map(|problem| first_failure(problem).1)
            .collect();
        assert_eq!(
            messages.len(),
            MISHAPS.len() - 2,
            "only the two about files, and the two about memory, are alike"
        );
        assert!(
            problems[10].to_string().contains("so far"),
            "what was still in the buffer is shown"
        );

        let child = &problems[MISHAPS.len()];
        assert!(
            child["score"] == 1.0 && child["notes"].to_string().contains("still running"),
            "{child}"
        );
    }
}

#[test]
fn a_program_that_passes_its_memory_limit_for_an_instant_always_fails() {
    let mut course = SandboxedCourse::new();
    let program = |mb| format!("memset(malloc({mb} << 20), 1, {mb} << 20); puts(\"ok\");");
    // Each goes less far than the one before, whose peak must neither hide it nor be blamed on the
    // last.
    for mb in [36, 34, 32, 20] {
        course.add(
            &format!("takes-{mb}"),
            "limits = { memory_mb = 32 }",
            &program(mb),
        );
    }
    let problems = course.check(None, "--no-sanitize");
    assert_eq!(
        first_verdicts(&problems),
        ["crashed", "crashed", "crashed", "passed"]
    );
}

#[test]
fn a_problem_may_have_a_larger_stack() {
    let mut course = SandboxedCourse::new();
    let program =
        r#"void f(void) { volatile char big[100 << 20]; big[0] = 0; } @ f(); puts("ok");"#;
    course.add("usual", "", program);
    course.add("larger", "limits = { stack_mb = 128 }", program);
    let problems = course.check(None, "--no-sanitize");
    assert_eq!(first_verdicts(&problems), ["crashed", "passed"]);
}

#[test]
fn a_program_that_prints_an_address_prints_the_same_one_every_time() {
    let mut course = SandboxedCourse::new();
    course.add(
        "address",
        "",
        r#"int local; printf("%p %p", &local, malloc(1));"#,
    );
    let [first, second] = ["--no-sanitize"; 2].map(|it| course.check(None, it));
    assert_contains!(check(&first[0], "one")["evidence"].to_string(), "0x");
    assert_eq!(first, second);
}

#[test]
fn the_graders_memory_stays_small_beside_endless_output() {
    // Most of the quiet run's memory is the grader's own code.
    let quiet = peak_kb_beside(r#"puts("ok");"#);
    let flooded = peak_kb_beside(r#"for (;;) { puts("again and again"); }"#);
    assert!(
        quiet > 0 && flooded < quiet + 16_000,
        "{flooded} kB against {quiet} kB"
    );
}

fn peak_kb_beside(code: &str) -> u64 {
    let mut course = SandboxedCourse::new();
    course.add("flood", NO_SEARCH, code);
    for case in 0..20 {
        course.write(&format!("hw/flood/cases/{case}.out"), "ok\n");
    }
    let mut grader = course
        .grader(None, None, "check hw class/ann")
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut peak_kb = 0;
    eventually("the grader ends", || {
        let status =
            fs::read_to_string(format!("/proc/{}/status", grader.id())).unwrap_or_default();
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .trim_end_matches("kB")
                .trim()
                .parse()
                .ok()
        });
        peak_kb = peak.unwrap_or(peak_kb);
        grader.try_wait().unwrap().is_some()
    });
    peak_kb
}

#[test]
fn a_signal_to_the_grader_leaves_no_process_and_if_it_can_be_caught_no_folder() {
    for (keys, code, running) in [
        ("seconds = 50", "", 1),
        ("seconds = 50, processes = true", "fork(); fork();", 4),
    ] {
        for (user, (name, number)) in users()
            .into_iter()
            .flat_map(|user| [("INT", 2), ("TERM", 15), ("KILL", 9)].map(|signal| (user, signal)))
        {
            let mut course = SandboxedCourse::new();
            course.add(
                "waits",
                &format!("limits = {{ {keys} }}"),
                &format!("{code} signal(SIGTERM, SIG_IGN); sleep(59);"),
            );
            let mut grader = course
                .grader(user, None, "check hw class/ann")
                .spawn()
                .unwrap();
            eventually("the program runs", || {
                course.processes_named("program") == running
            });
            course
                .shell("", &format!("kill -{name} {}", grader.id()))
                .succeeds();
            assert_eq!(grader.wait().unwrap().signal(), Some(number));
            if name == "KILL" {
                eventually("no process is left", || course.processes() == 0);
            } else {
                assert_eq!(
                    (course.processes(), course.scratch_folders()),
                    (0, 0),
                    "after {name} as {user:?}"
                );
            }
        }
    }
}

#[test]
fn a_correct_program_keeps_its_marks_on_a_machine_loaded_to_four_times_its_cores() {
    let mut course = SandboxedCourse::new();
    course.add(
        "works",
        "limits = { seconds = 0.3 }",
        r#"while (clock() < CLOCKS_PER_SEC / 5); puts("ok");"#,
    );
    let busy = AtomicBool::new(true);
    let run = std::thread::scope(|scope| {
        for _ in 0..4 * std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while busy.load(Ordering::Relaxed) {
                    std::hint::black_box(())
                }
            });
        }
        let run = course
            .grader(None, None, "check hw class/ann --no-sanitize")
            .output();
        busy.store(false, Ordering::Relaxed);
        run
    });
    Run::from(run.unwrap()).succeeds();
}

#[test]
fn a_missing_or_broken_compiler_is_the_graders_error() {
    let mut course = SandboxedCourse::new();
    course.add("right", "", r#"puts("ok");"#);
    for arguments in ["check hw class/ann", "grade hw class --out out"] {
        let grader = || course.grader(None, None, arguments);
        let run = |name, value| grader().env_remove("CC").env(name, value).run();
        run("PATH", "/nowhere").fails_with("C needs `cc`, which is not on PATH");
        run("CC", "/bin/echo").fails_with("a trivial C program does not work here");
    }
    let grades = fs::read_to_string(course.path("out/grades.csv")).unwrap_or_default();
    assert_lacks!(grades, "ann,0");
}

#[test]
#[ignore = "needs leave to mount a small disk (root, or user namespaces)"]
fn a_full_disk_is_the_graders_error() {
    let mut course = SandboxedCourse::new();
    course.add("right", "", r#"FILE *f = fopen("notes", "w"); for (int i = 0; i < 12 << 20; i++) fputc('x', f); puts(fclose(f) ? "lost" : "ok");"#);
    for (size, works) in [("64k", false), ("20m", false), ("64m", true)] {
        let script = format!(
            "mount -t tmpfs -o size={size} none tmp && TMPDIR=$PWD/tmp ./grader check hw \
             class/ann --no-sanitize"
        );
        let run = Command::new("unshare")
            .args(["-rm", "sh", "-c", &script])
            .current_dir(course.path(""))
            .run();
        if works {
            run.succeeds()
        } else {
            run.fails_with("is full")
        };
    }
}
